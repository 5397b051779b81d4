"""The pool of recordings, and how they have fared. However many there are, a search reads a few dozen."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.lobby.records import RecordedDuelRow, RecordingOutcome, RecordingRow, Score, Seeker
from db.lobby.safety import may_meet
from db.lobby.tables import recorded_duels, recordings
from db.play.tables import games, seats
from db.servers.bans import is_not_banned
from db.standings.records import HOST

OF_EACH_SORT = 20

_duel = recorded_duels.c


async def store_recording(connection: AsyncConnection, recording: RecordingRow) -> None:
    await connection.execute(recordings.insert().values(recording._asdict()))


async def likely_recordings(database: Database, seeker: Seeker, since: int) -> list[RecordingRow]:
    """The newest and the nearest in rating, of those that the seeker has neither met nor seen being fired."""
    recording = recordings.c
    was_there = sa.exists().where(seats.c.game_id == recording.game_id, seats.c.player_id == seeker.player_id)
    played_it = sa.exists().where(seats.c.game_id == _duel.game_id, seats.c.player_id == seeker.player_id)
    is_against_it = _duel.source_game_id == recording.game_id, _duel.source_seat == recording.seat
    allowed = sa.select(recordings).where(
        ~sa.exists().where(*is_against_it, played_it),
        ~was_there,
        may_meet(seeker, recording.owner_id, recording.digest),
        is_not_banned(HOST, recording.owner_id),
    )
    # Wrapping the column keeps the planner on the index by rating.
    by_rating = allowed.where(recording.recorded_at + 0 >= since)
    sorts = (
        allowed.where(recording.recorded_at >= since).order_by(recording.recorded_at.desc()),
        by_rating.where(recording.rating > seeker.rating).order_by(recording.rating),
        by_rating.where(recording.rating <= seeker.rating).order_by(
            recording.rating.desc(), recording.recorded_at.desc()
        ),
    )
    query = sa.union_all(*(sa.select(sort.limit(OF_EACH_SORT).subquery()) for sort in sorts))
    return [RecordingRow(*row) for row in await database.fetch(query, {})]


async def lobby_rivals(database: Database, player_id: int, since: int) -> list[int]:
    """Whom the player has met since then, live or recorded, once for each duel."""
    rival = seats.alias()
    rival_id = sa.func.coalesce(rival.c.player_id, _duel.owner_id)
    query = (
        sa.select(rival_id)
        .select_from(seats.join(games).join(rival, rival.c.game_id == games.c.id))
        .outerjoin(recorded_duels, _duel.game_id == games.c.id)
        .where(seats.c.player_id == player_id, seats.c.ended_at >= since, rival.c.seat != seats.c.seat)
        .where(games.c.origin_kind.startswith("lobby"), rival_id.is_not(None))
    )
    return [rival_id for (rival_id,) in await database.fetch(query, {})]


async def prune_recordings(database: Database, before: int) -> None:
    async with database.write() as connection:
        await connection.execute(recordings.delete().where(recordings.c.recorded_at < before))


async def store_recorded_duel(connection: AsyncConnection, duel: RecordedDuelRow) -> None:
    await connection.execute(recorded_duels.insert().values(duel._asdict()))


async def store_outcome(connection: AsyncConnection, game_id: int, outcome: RecordingOutcome) -> None:
    await connection.execute(recorded_duels.update().where(_duel.game_id == game_id).values(outcome=outcome))


def _decided_in_the_lobby(owner_id: int) -> list[sa.ColumnElement[bool]]:
    is_decided = _duel.outcome.in_([RecordingOutcome.WON, RecordingOutcome.LOST])
    return [_duel.owner_id == owner_id, is_decided, ~_duel.is_shared]


async def read_scores(database: Database, owner_id: int) -> tuple[Score, Score]:
    """Of the player's recordings: in the duels that they have not been told of, and in all."""
    won, lost = _duel.outcome == RecordingOutcome.WON, _duel.outcome == RecordingOutcome.LOST
    counts = [sa.func.count().filter(each) for each in (won & ~_duel.owner_knows, lost & ~_duel.owner_knows, won, lost)]
    (row,) = await database.fetch(sa.select(*counts).where(*_decided_in_the_lobby(owner_id)), {})
    return Score(*row[:2]), Score(*row[2:])


async def note_owner_knows(connection: AsyncConnection, owner_id: int) -> None:
    untold = recorded_duels.update().where(*_decided_in_the_lobby(owner_id), ~_duel.owner_knows)
    await connection.execute(untold.values(owner_knows=True))


def would_spoil_a_duel(game_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    """Whether that game shows shots of a recording that somebody is playing against just now."""
    going_on, earlier = recorded_duels.alias(), recorded_duels.alias()
    source = sa.select(earlier.c.source_game_id).where(earlier.c.game_id == game_id).correlate_except(earlier)
    is_undecided = sa.exists().where(going_on.c.outcome.is_(None), ~going_on.c.is_shared)
    return is_undecided.where(going_on.c.source_game_id.in_([game_id, source.scalar_subquery()]))


async def spoils_a_duel(database: Database, game_id: int) -> bool:
    rows = await database.fetch(sa.select(games.c.id).where(games.c.id == game_id, would_spoil_a_duel(games.c.id)), {})
    return bool(rows)
