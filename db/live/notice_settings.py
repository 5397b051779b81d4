"""How players want to be told of their games, and who missed a notice before choosing."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from db.core.engine import Database
from db.play.tables import players


class NoticeSettings(NamedTuple):
    notices: str | None = None
    language: str | None = None
    locale: str | None = None


async def read_notice_settings(database: Database, player_ids: Collection[int]) -> dict[int, NoticeSettings]:
    if not player_ids:
        return {}
    query = sa.select(*players.c["id", *NoticeSettings._fields]).where(players.c.id.in_(player_ids))
    async with database.read() as connection:
        return {player_id: NoticeSettings(*settings) for player_id, *settings in await connection.execute(query)}


_HAS_NOT_CHOSEN = players.c.notices.is_(None)


async def note_missed_notice(database: Database, player_ids: Collection[int]) -> None:
    missed = players.update().where(players.c.id.in_(player_ids), players.c.kind == "discord", _HAS_NOT_CHOSEN)
    async with database.write() as connection:
        await connection.execute(missed.values(missed_a_notice=True))


async def settle_missed_notice(database: Database, player_id: int, notices: str) -> bool:
    """Makes `notices` their choice, unless they have one. Of several callers at once, only one is told True."""
    player = players.update().where(players.c.id == player_id, players.c.missed_a_notice)
    async with database.write() as connection:
        chosen = await connection.execute(player.where(_HAS_NOT_CHOSEN).values(notices=notices))
        await connection.execute(player.values(missed_a_notice=False))
    return bool(chosen.rowcount)
