"""The daily puzzle: one hidden fleet per UTC day, the same for everybody, and one try each."""

import hmac
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from bot.game.board.rules import STANDARD, Opponent
from bot.game.errors import NotNow
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Seat
from bot.game.placing.fairness import new_salt
from bot.game.placing.layout import parse_layout
from bot.i18n.messages import Message
from bot.service.accounts.usage_marks import tried_before_being_forgotten
from bot.service.core.actor import Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.hosted import HostedView, hosted
from bot.service.core.periods import DAY_S, Period
from bot.service.core.store import Revision
from bot.service.daily.fleet import make_puzzle
from bot.service.workers.lanes import Lane
from db.core.installation import value_or_first
from db.daily.days import days_solved, game_of_the_day, offer_daily, read_daily
from db.play.tables import DAILY_SLOT
from db.standings import rankings as standings

FIRST_DAY = 20_454  # 1 January 2026 has puzzle 1.
TOO_LUCKY_GUESSES = 19  # Honest play does this well in under one game of 10,000: see benchmarks/daily_luck.py.


class DailyResult(NamedTuple):
    par: int
    streak: int
    place: int | None  # In the server where the puzzle was started, among those who solved it.
    next_at: int
    next_is_ready: bool = False


class Daily(UseCases):
    def today(self) -> int:
        return self.store.now() // DAY_S

    @use_case
    async def play(self, attempt: Attempt, giving_up: int | None = None) -> Snapshot:
        """Resumes an unfinished puzzle, unless that is `giving_up`. Otherwise starts today's, or shows its result."""
        actor, today, now = attempt.actor, self.today(), self.store.now()
        given_up: list[Revision] = []
        if live := next((seat for seat in attempt.profile.live if seat.slot == DAILY_SLOT), None):
            match, seat = await attempt.own(live.game_id)
            if match.id != giving_up or match.day == today:
                return await attempt.save((match, attempt.brought_here(match)))
            given_up.append((match, match.concede(seat, Ending.RESIGNED, now)))
        if played := await game_of_the_day(self.store.database, actor.id, today):
            return attempt.snapshot(await attempt.find(played))
        if await tried_before_being_forgotten(self.store.database, actor.id, today):
            raise NotNow(Message("You have had your try at today's puzzle. The next one comes at midnight UTC."))
        written, _ = await self._puzzle(today)
        layout = parse_layout(STANDARD, written)
        game, seats = Game.set_up(STANDARD, ((), layout)), (Seat(actor.person), Seat(Computer()))
        salt = new_salt(self.computer.rng)
        begun = Match(self.store.new_id(), Opponent.DAILY, game, seats, now, salt=salt, day=today)
        return await attempt.save(*given_up, (None, hosted(begun, actor.guild_id, attempt.new_presence(DAILY_SLOT))))

    async def result(self, view: HostedView) -> DailyResult:
        database, day, player_id = self.store.database, view.day or 0, view.seats[0].player_id or 0
        own = None
        if view.guild_id:
            season = await standings.current_season(database, view.guild_id)
            ranking = standings.by_wins_then_guesses(view.guild_id, season, Period.DAY.key(day * DAY_S), Opponent.DAILY)
            own = await standings.read_place(database, ranking, player_id)
        _, par = await self._puzzle(day)
        streak = run_ending_on(day, await days_solved(database, player_id))
        return DailyResult(par, streak, own.place if own else None, (day + 1) * DAY_S, day < self.today())

    async def _puzzle(self, day: int) -> tuple[str, int]:
        """Stored on first use, so that an upgrade in mid-day changes neither the fleet nor its par."""
        database = self.store.database
        while (stored := await read_daily(database, day)) is None:
            secret = await value_or_first(database, "daily secret", new_salt(self.computer.rng))
            seed = hmac.digest(secret.encode(), str(day).encode(), "sha256")
            layout, par = await self.computer.workers.run(Lane.SMALL, partial(make_puzzle, Random(seed)))
            await offer_daily(database, day, layout, par)
        return stored


def puzzle_number(day: int) -> int:
    return day - FIRST_DAY + 1


def is_too_lucky(guesses: int) -> bool:
    """Of a solved puzzle."""
    return guesses <= TOO_LUCKY_GUESSES


def run_ending_on(day: int, solved: set[int]) -> int:
    return next(length for length in count() if day - length not in solved)
