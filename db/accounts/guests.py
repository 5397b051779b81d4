"""Guests: those who have gone, and the games that one played against their own account."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.accounts.tables import web_keys
from db.core.engine import Database
from db.lobby.records import RecordingOutcome
from db.lobby.tables import recorded_duels
from db.play.tables import PARTY, games, players, seats
from db.training.tables import achievements


async def guests_without_a_session(database: Database, now: int, limit: int) -> list[int]:
    has_session = sa.exists().where(web_keys.c.player_id == players.c.id, web_keys.c.expires_at > now)
    query = sa.select(players.c.id).where(sa.text("kind = 'guest'"), ~has_session).limit(limit)
    return [row.id for row in await database.fetch(query, {})]


async def lock_guest(connection: AsyncConnection, guest_id: int) -> int | None:
    """Returns their handle, or None if they have been erased."""
    handle: int | None = await connection.scalar(sa.select(players.c.handle).filter_by(id=guest_id).with_for_update())
    return handle


async def duels_between(database: Database, guest_id: int, player_id: int) -> list[int]:
    """Also those that one of them played against a recording of the other."""
    theirs = seats.alias()
    is_seated_too = sa.exists().where(theirs.c.game_id == seats.c.game_id, theirs.c.player_id == player_id)
    at_a_seat = sa.select(seats.c.game_id).select_from(seats.join(games)).where(games.c.opponent != PARTY)
    against_a_recording = at_a_seat.join(recorded_duels, recorded_duels.c.game_id == games.c.id)
    query = sa.union(
        at_a_seat.where(seats.c.player_id == guest_id, is_seated_too),
        against_a_recording.where(seats.c.player_id == guest_id, recorded_duels.c.owner_id == player_id),
        against_a_recording.where(seats.c.player_id == player_id, recorded_duels.c.owner_id == guest_id),
    )
    return [game_id for (game_id,) in await database.fetch(query, {})]


async def annul(connection: AsyncConnection, game_id: int, player_ids: list[int], ending: str) -> bool:
    """Takes the result from a finished game. False if it has none."""
    finished = games.update().filter_by(id=game_id, status="finished")
    voiding = finished.values(status="void", ending=ending, winner=None, version=games.c.version + 1)
    if not (await connection.execute(voiding)).rowcount:
        return False
    await connection.execute(seats.update().filter_by(game_id=game_id).values(rank=None, called=False))
    recorded = recorded_duels.update().filter_by(game_id=game_id)
    await connection.execute(recorded.values(outcome=RecordingOutcome.NO_RESULT))
    earned_there = achievements.c.player_id.in_(player_ids), achievements.c.earned_in == game_id
    await connection.execute(achievements.delete().where(*earned_there))
    return True


async def has_lost_since(connection: AsyncConnection, player_id: int, at: int) -> bool:
    lost = sa.select(1).select_from(seats.join(games)).where(games.c.opponent != PARTY, seats.c.rank > 1)
    return bool(await connection.scalar(lost.where(seats.c.player_id == player_id, seats.c.ended_at > at).limit(1)))
