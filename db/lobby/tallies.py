"""Who has played against a shared hunt, and the messages that say so."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.lobby.records import RecordingOutcome, Score, TallyMessage
from db.lobby.tables import recorded_duels, tally_messages
from db.play.records import StoredPlayer
from db.play.tables import games, players, seats

_duel = recorded_duels.c


class Try(NamedTuple):
    player: StoredPlayer
    won: bool
    shown_as: str  # Of the hunt's owner, which tells a press in a channel from a link.
    guild_id: int | None


def _first_tries(game_id: int, seat: int) -> sa.Select[int]:
    """Each person's, and not the owner's own. Ids are ordered by time."""
    return (
        sa.select(sa.func.min(_duel.game_id))
        .join(seats, seats.c.game_id == _duel.game_id)
        .where(_duel.source_game_id == game_id, _duel.source_seat == seat, _duel.is_shared)
        .where(_duel.outcome.in_([RecordingOutcome.WON, RecordingOutcome.LOST]), seats.c.player_id != _duel.owner_id)
        .group_by(seats.c.player_id)
        .correlate(None)
    )


async def read_tally(database: Database, game_id: int, seat: int, latest: int) -> tuple[Score, list[Try]]:
    """The score of those who tried, and the latest of them, newest first."""
    is_first, has_won = _duel.game_id.in_(_first_tries(game_id, seat)), _duel.outcome == RecordingOutcome.LOST
    counts = sa.select(sa.func.count().filter(has_won), sa.func.count().filter(~has_won)).where(is_first)
    tries = (
        sa.select(has_won, _duel.shown_as, games.c.guild_id, *players.c[StoredPlayer._fields])
        .select_from(recorded_duels.join(games).join(seats).join(players, players.c.id == seats.c.player_id))
        .where(is_first)
        .order_by(_duel.game_id.desc())
        .limit(latest)
    )
    (score,), rows = await database.fetch(counts, {}), await database.fetch(tries, {})
    return Score(*score), [
        Try(StoredPlayer(*player), won, shown_as, guild_id) for won, shown_as, guild_id, *player in rows
    ]


async def store_tally_message(connection: AsyncConnection, message: TallyMessage) -> None:
    insert = upsert(connection.dialect.name, tally_messages).values(message._asdict())
    pressed_again = {"pressed_at": message.pressed_at}
    await connection.execute(insert.on_conflict_do_update(index_elements=["game_id", "message_id"], set_=pressed_again))


async def tally_messages_for(database: Database, duel_id: int) -> list[TallyMessage]:
    """Those of the hunt that this duel was played against."""
    message = tally_messages.c
    of_its_hunt = sa.and_(message.game_id == _duel.source_game_id, message.seat == _duel.source_seat)
    query = sa.select(tally_messages).join(recorded_duels, of_its_hunt).where(_duel.game_id == duel_id)
    return [TallyMessage(*row) for row in await database.fetch(query, {})]


async def unfinished_try(database: Database, player_id: int, game_id: int, seat: int) -> int | None:
    query = sa.select(_duel.game_id).join(seats, seats.c.game_id == _duel.game_id)
    query = query.where(seats.c.player_id == player_id, seats.c.ended_at.is_(None), _duel.is_shared)
    rows = await database.fetch(query.where(_duel.source_game_id == game_id, _duel.source_seat == seat), {})
    return rows[0].game_id if rows else None


async def prune_tally_messages(database: Database, before: int) -> None:
    async with database.write() as connection:
        await connection.execute(tally_messages.delete().where(tally_messages.c.pressed_at < before))
