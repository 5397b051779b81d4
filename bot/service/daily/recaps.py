"""The daily recap: what it says, and that each server gets it once."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.service.core.attempt import UseCases
from bot.service.core.periods import DAY_S, Period
from bot.service.daily.recap_times import latest_day_due, next_recap_at
from bot.service.servers.settings import ServerSettings
from bot.service.standings.leaderboards import PAGE_SIZE
from db.daily.days import read_daily
from db.daily.recaps import (
    LastRecap,
    PuzzleInServer,
    read_last_recap,
    read_solved_periods,
    read_solvers,
    read_turnout,
    store_last_recap,
)
from db.daily.records import Solver, Turnout
from db.standings import rankings as standings
from db.standings.records import ANYONE, Ranked
from db.standings.seasons import season_before

RECAP = "recap"  # The kind of its job, whose key is the server's id.
MOST_SOLVERS_NAMED = 100


class Recap(NamedTuple):
    day: int
    par: int | None  # None if nobody anywhere opened the puzzle.
    turnout: Turnout
    solvers: list[Solver]  # The first of them, best first.
    streak: int  # Days in a row on which somebody here solved it.
    week: list[Ranked]  # The top ten by wins, if the day ended a week.
    standard_only: bool = False


Poster = Callable[[ServerSettings, Recap, int | None], Awaitable[None]]
"""Is also told when an earlier attempt began, if there was one whose outcome is unknown."""


class Recaps(UseCases):
    async def post_latest(self, guild_id: int, post: Poster) -> int | None:
        """Returns when to do so again. Days that were missed stay missed."""
        database, now = self.store.database, self.store.now()
        settings = await self.store.servers.reload(guild_id)
        if (again_at := next_recap_at(settings, now)) is None:
            return None
        day, last = latest_day_due(settings, now), await read_last_recap(database, guild_id)
        in_doubt = last.day == day and not last.settled
        if last.day >= day and not in_doubt:
            return again_at
        recap = await self._recap(guild_id, day, last, settings.standard_only)
        if recap.turnout.played or recap.week:
            attempt = LastRecap(day, recap.streak, now, settled=False)
            await store_last_recap(database, guild_id, attempt)
            await post(settings, recap, last.begun_at if in_doubt else None)
            await store_last_recap(database, guild_id, attempt._replace(settled=True))
        return again_at

    async def next_at(self, guild_id: int) -> int | None:
        return next_recap_at(await self.store.servers.reload(guild_id), self.store.now())

    async def _recap(self, guild_id: int, day: int, last: LastRecap, standard_only: bool) -> Recap:
        database = self.store.database
        seasons = range(1, await standings.current_season(database, guild_id) + 1)
        puzzle = PuzzleInServer(guild_id, list(seasons), _period(day))
        _, par = await read_daily(database, day) or (None, None)
        turnout = await read_turnout(database, puzzle)
        return Recap(
            day=day,
            par=par,
            turnout=turnout,
            solvers=await read_solvers(database, puzzle, MOST_SOLVERS_NAMED),
            streak=await self._streak(puzzle, day, last) if turnout.solved else 0,
            week=await self._week_ending_with(guild_id, day, standard_only),
            standard_only=standard_only,
        )

    async def _streak(self, puzzle: PuzzleInServer, day: int, last: LastRecap) -> int:
        """Counts back only as far as the last recap, which knows the rest."""
        earliest = last.day if last.streak else 0
        solved, streak = await read_solved_periods(self.store.database, puzzle, _period(earliest)), 0
        while _period(day - streak) in solved:
            if day - streak == last.day and last.streak:
                return streak + last.streak
            streak += 1
        return streak

    async def _week_ending_with(self, guild_id: int, day: int, standard_only: bool) -> list[Ranked]:
        database, ended_at = self.store.database, (day + 1) * DAY_S
        if Period.WEEK.start(ended_at) != ended_at:
            return []
        season = await season_before(database, guild_id, ended_at)
        ranking = standings.by_wins(guild_id, season, Period.WEEK.key(day * DAY_S), ANYONE, standard_only)
        page = await standings.read_page(database, ranking, 1, PAGE_SIZE, player_id=None)
        return [row for row in page.rows if row.totals.wins or row.totals.practice_wins]


def _period(day: int) -> str:
    return Period.DAY.key(day * DAY_S)
