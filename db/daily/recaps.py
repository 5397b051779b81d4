"""What a server's recap is made of, and which one it had last."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from db.core.engine import Database, upsert
from db.daily.records import Solver, Turnout
from db.play.tables import players
from db.servers.bans import is_not_banned
from db.servers.tables import recaps
from db.standings.tables import standings


class LastRecap(NamedTuple):
    day: int = 0
    streak: int = 0
    begun_at: int = 0
    settled: bool = True


class PuzzleInServer(NamedTuple):
    guild_id: int
    seasons: Sequence[int]  # All that can hold its results: a season may end in mid-day.
    period: str


async def read_turnout(database: Database, puzzle: PuzzleInServer) -> Turnout:
    ranked, too_lucky = (sa.func.coalesce(sa.func.sum(each), 0) for each in standings.c["wins", "practice_wins"])
    query = sa.select(sa.func.count(), ranked + too_lucky, too_lucky).where(*_results_of(puzzle))
    async with database.read() as connection:
        return Turnout(*(await connection.execute(query)).one())


async def read_solved_periods(database: Database, latest: PuzzleInServer, earliest: str) -> set[str]:
    """Those in which anybody there solved a daily board. Periods are compared as text, as days can be."""
    row = standings.c
    scope = row.guild_id == latest.guild_id, row.season.in_(latest.seasons), row.period.between(earliest, latest.period)
    solved = row.opponent == "daily", row.wins + row.practice_wins > 0, is_not_banned(latest.guild_id, row.player_id)
    async with database.read() as connection:
        return set(await connection.scalars(sa.select(row.period).where(*scope, *solved).distinct()))


async def read_solvers(database: Database, puzzle: PuzzleInServer, limit: int) -> list[Solver]:
    """Fewest guesses first, then the earliest."""
    row = standings.c
    query = (
        sa.select(players.c.name, row.guesses)
        .select_from(standings.join(players))
        .where(*_results_of(puzzle), row.wins > 0)
        .order_by(row.guesses, row.won_at, row.player_id)
    )
    async with database.read() as connection:
        return [Solver(*solver) for solver in await connection.execute(query.limit(limit))]


async def read_last_recap(database: Database, guild_id: int) -> LastRecap:
    query = sa.select(*(recaps.c[name] for name in LastRecap._fields)).where(recaps.c.guild_id == guild_id)
    async with database.read() as connection:
        row = (await connection.execute(query)).first()
    return LastRecap(*row) if row else LastRecap()


async def store_last_recap(database: Database, guild_id: int, recap: LastRecap) -> None:
    """Never goes back to an earlier day, nor unsettles one."""
    async with database.write() as connection:
        insert = upsert(connection.dialect.name, recaps).values(guild_id=guild_id, **recap._asdict())
        is_news = recaps.c.day <= recap.day if recap.settled else recaps.c.day < recap.day
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["guild_id"], set_=recap._asdict(), where=is_news)
        )


def _results_of(puzzle: PuzzleInServer) -> list[sa.ColumnElement[bool]]:
    row = standings.c
    scope = row.guild_id == puzzle.guild_id, row.season.in_(puzzle.seasons), row.period == puzzle.period
    return [*scope, row.opponent == "daily", is_not_banned(puzzle.guild_id, row.player_id)]
