"""How each of many players wants to be called."""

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
