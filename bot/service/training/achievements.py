"""Awards achievements as games end, and finds those that a player's earlier games deserve."""

from collections.abc import AsyncIterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.board.rules import Opponent, Rules
from bot.game.daily.streaks import streak_ending_on
from bot.game.errors import known
from bot.game.match.hunts import when_won
from bot.game.match.states import Ending, Origin, SeatNumber, other_seat
from bot.game.match.view import MatchView
from bot.game.training.achievements import DAYS_IN_A_ROW, Achievement, Win, earned_by_win
from bot.game.training.puzzles import Solver
from bot.service.core.attempt import UseCases
from bot.service.core.hosted import HostedMatch
from bot.service.core.mapping import STANDARD_GAMES
from bot.service.core.match_events import Ended, Event
from bot.service.training.puzzles import load_solver
from db.core.errors import Conflict
from db.core.records import Write
from db.daily.days import read_solves
from db.training import achievements as stored
from db.training.achievements import AchievementRow, WinRow


class Trophies(NamedTuple):
    earned: dict[Achievement, int]  # With the time of each.
    solver: Solver

    @property
    def missing(self) -> list[Achievement]:
        """What to try next comes first."""
        return [achievement for achievement in Achievement if achievement not in self.earned]


class Achievements(UseCases):
    async def of(self, player_id: int) -> Trophies:
        await self._count_past_games(player_id)
        times = {row.name: row.earned_at for row in await self._stored(player_id)}
        earned = {achievement: times[achievement] for achievement in Achievement if achievement in times}
        async with self.store.database.read() as connection:
            return Trophies(earned, await load_solver(connection, player_id))

    async def earned_in(self, view: MatchView) -> list[Achievement]:
        """What this game's winner achieved in it for the first time. Most games are answered without a query."""
        player_id = None if view.winner is None else view.seats[view.winner].player_id
        if player_id is None or not view.rules.is_standard:
            return []
        names = {row.name for row in await self._stored(player_id) if row.earned_in == view.id}
        if names and await self._count_past_games(player_id):
            names = {row.name for row in await self._stored(player_id) if row.earned_in == view.id}
        return [achievement for achievement in Achievement if achievement in names]

    async def _stored(self, player_id: int) -> list[AchievementRow]:
        async with self.store.database.read() as connection:
            return await stored.read_achievements(connection, player_id)

    async def _count_past_games(self, player_id: int) -> bool:
        """Once for each player, before anything is shown, so that no old feat passes for new. False if done before."""
        database = self.store.database
        async with database.read() as connection:
            if await stored.was_scanned(connection, player_id):
                return False
        async with database.report() as connection:
            wins = stored.read_wins(connection, player_id, STANDARD_GAMES | {"ending": Ending.SUNK})
            has_won, firsts = await _firsts(wins)
        if has_won:
            with suppress(Conflict):  # Another request was first, or the player has just been forgotten.
                async with database.write() as connection:
                    await stored.store_scan(connection, player_id, firsts)
        return True


def award_wins(event: Event) -> list[Write]:
    if not isinstance(event, Ended):
        return []
    match = event.match
    if match.origin is Origin.LADDER:  # A bot earns none, and anybody can write one that is easy to beat.
        return []
    if match.ending is not Ending.SUNK or match.winner is None or not match.game.rules.is_standard:
        return []
    player_id = match.seats[match.winner].player_id
    return [] if player_id is None else [partial(_award_win, match, match.winner, player_id)]


def award_title(player_id: int, rules: Rules, at: int, game_id: int | None = None) -> list[Write]:
    """For a tournament's champion. The last screen of the game named announces it."""
    title = [AchievementRow(Achievement.TITLE, game_id, at)]
    return [partial(stored.award, player_id=player_id, earned=title)] if rules.is_standard else []


async def _award_win(match: HostedMatch, seat: SeatNumber, player_id: int, connection: AsyncConnection) -> None:
    at_own_fleet = when_won(match.game, seat).charts[other_seat(seat)]
    win = Win(
        opponent=match.opponent,
        hinted=match.seats[seat].hinted,
        guesses=match.game.charts[seat].fired.bit_count(),
        hits_taken=at_own_fleet.struck.bit_count(),
        ships_lost=len(at_own_fleet.hits) - len(at_own_fleet.afloat),
    )
    streak = 0
    if match.day is not None:
        win = win._replace(day=match.day, par=await stored.read_par(connection, match.day))
        streak = streak_ending_on(match.day, await read_solves(connection, player_id))
    held = {row.name for row in await stored.read_achievements(connection, player_id)}
    new = [achievement for achievement in earned_by_win(win, streak) if achievement not in held]
    await stored.award(connection, player_id, [AchievementRow(name, match.id, known(match.ended_at)) for name in new])


async def _firsts(wins: AsyncIterable[WinRow]) -> tuple[bool, list[AchievementRow]]:
    """Whether there was any win, and each achievement with the first of these games that earned it."""
    firsts: dict[Achievement, AchievementRow] = {}
    solves: dict[int, int] = {}
    has_won = False
    async for row in wins:
        has_won, streak = True, 0
        if row.day is not None:
            solves[row.day] = row.ended_at
            streak = streak_ending_on(row.day, solves, up_to=max(DAYS_IN_A_ROW.values()))
        win = Win(Opponent(row.opponent), row.hinted, row.guesses, row.hits_taken, row.ships_lost, row.day, row.par)
        for achievement in earned_by_win(win, streak):
            firsts.setdefault(achievement, AchievementRow(achievement, row.game_id, row.ended_at))
    return has_won, list(firsts.values())
