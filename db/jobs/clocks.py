"""Running clocks as bare rows, so that an outage is made good without loading a single game."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert, wait_for_turn
from db.core.records import WaysIn
from db.jobs.queue import reached_by
from db.jobs.tables import installation, jobs
from db.play.tables import games

CLOCK_JOB = "clock"
ROWS_AT_ONCE = 1_000

_EXTEND = (
    games.update()
    .where(games.c.id == sa.bindparam("game"), games.c.deadline == sa.bindparam("old_deadline"))
    .values(
        deadline=games.c.deadline + sa.bindparam("gain"),
        due_at=games.c.due_at + sa.bindparam("gain"),
        version=games.c.version + 1,
    )
)
_PUT_OFF = (
    jobs.update()
    .where(jobs.c.kind == CLOCK_JOB, jobs.c.game_id == sa.bindparam("game"))
    .values(due_at=sa.select(games.c.due_at).where(games.c.id == jobs.c.game_id).scalar_subquery())
    .where(sa.exists().where(games.c.id == jobs.c.game_id, games.c.due_at.is_not(None)))
)


class RunningClock(NamedTuple):
    game_id: int
    status: str
    turn_s: int
    deadline: int
    guild_id: int | None


def clocks_of(ways: WaysIn, *columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
    running = jobs.c.kind == CLOCK_JOB, games.c.due_at.is_not(None)
    return sa.select(*columns).select_from(jobs.join(games)).where(*running, reached_by(ways))


async def soonest_clock(database: Database, ways: WaysIn) -> int | None:
    async with database.read() as connection:
        due_at: int | None = await connection.scalar(clocks_of(ways, jobs.c.due_at).order_by(jobs.c.due_at).limit(1))
    return due_at


async def running_clocks(connection: AsyncConnection, ways: WaysIn) -> AsyncIterator[list[RunningClock]]:
    """Each once, however many alarms it has."""
    game, after = games.c, 0
    query = clocks_of(ways, game.id, game.status, game.turn_s, game.deadline, game.guild_id)
    query = query.distinct().order_by(game.id).limit(ROWS_AT_ONCE)
    while batch := [RunningClock(*row) for row in await connection.execute(query.where(game.id > after))]:
        yield batch
        after = batch[-1].game_id


async def count_alarms(database: Database, game_id: int) -> int:
    query = sa.select(sa.func.count()).where(jobs.c.kind == CLOCK_JOB, jobs.c.game_id == game_id)
    async with database.read() as connection:
        return await connection.scalar(query) or 0


async def extend_clocks(connection: AsyncConnection, gains: Mapping[RunningClock, int]) -> None:
    """A clock that a move has reset meanwhile is left alone."""
    rows: Sequence[dict[str, int]] = [
        {"game": clock.game_id, "old_deadline": clock.deadline, "gain": gain} for clock, gain in gains.items()
    ]
    if rows:
        await connection.execute(_EXTEND, rows)
        await connection.execute(_PUT_OFF, [{"game": clock.game_id} for clock in gains])


async def swap_heartbeat(connection: AsyncConnection, way: WaysIn, now: int) -> int:
    """Notes that this one is up, and returns when that was last noted. One process at a time gets an answer."""
    name = "last tick of the pages" if way.pages else f"last tick of shard {way.shards[0]}/{way.total}"
    await wait_for_turn(connection, name)
    before = await connection.scalar(sa.select(installation.c.value).where(installation.c.name == name))
    insert = upsert(connection.dialect.name, installation).values(name=name, value=str(now))
    await connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": str(now)}))
    return int(before or 0)
