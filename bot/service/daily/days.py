"""The daily board: one hidden fleet per UTC day, the same for everybody, and one try each."""

import hmac
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from bot.game.board.rules import STANDARD, Opponent
from bot.game.daily.streaks import streak_ending_on
from bot.game.errors import NotNow, known
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Seat
from bot.game.placing.fairness import new_salt
from bot.game.placing.layout import parse_layout
from bot.i18n.messages import Message
from bot.service.accounts.usage_marks import tried_before_being_forgotten
from bot.service.core.actor import Actor, Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.hosted import hosted, hosted_view
from bot.service.core.periods import DAY_S, Period
from bot.service.core.store import Revision
from bot.service.core.views import HostedView
from bot.service.daily.fleet import make_puzzle
from bot.service.standings.scorekeeping import count_in_server
from bot.service.workers.lanes import Lane
from db.core.engine import wait_for_turn
from db.core.installation import value_or_first
from db.daily.days import game_of_the_day, has_result_in, offer_daily, read_daily, read_solves
from db.play.tables import DAILY_SLOT
from db.standings import rankings as standings

FIRST_DAY = 20_454  # 1 January 2026 has puzzle 1.


class DailyResult(NamedTuple):
    par: int
    streak: int
    place: int | None  # Among those who solved it.
    next_at: int
    next_is_ready: bool = False


class Daily(UseCases):
    def today(self) -> int:
        return self.store.now() // DAY_S

    def next_at(self) -> int:
        return (self.today() + 1) * DAY_S

    async def state(self, player_id: int) -> HostedView | None:
        """The board that `play` would open, if they have begun it: an unfinished one of any day, or today's."""
        live = (await self.store.profile(player_id)).live
        unfinished_id = next((seat.game_id for seat in live if seat.slot == DAILY_SLOT), None)
        game_id = unfinished_id or await game_of_the_day(self.store.database, player_id, self.today())
        match = await self.store.load(game_id) if game_id else None
        return hosted_view(match, 0) if match else None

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
            return await attempt.shown(await attempt.find(played))
        if await tried_before_being_forgotten(self.store.database, actor.id, today):
            raise NotNow(Message("You have had your try at today's board. The next one comes at midnight UTC."))
        written, _ = await self._puzzle(today)
        layout = parse_layout(STANDARD, written)
        game, seats = Game.set_up(STANDARD, ((), layout)), (Seat(actor.person), Seat(Computer()))
        salt = new_salt(self.computer.rng)
        begun = Match(self.store.new_id(), Opponent.DAILY, game, seats, now, salt=salt, day=today)
        return await attempt.save(*given_up, (None, hosted(begun, actor.guild_id, attempt.new_presence(DAILY_SLOT))))

    async def result(self, view: HostedView, guild_id: int | None) -> DailyResult:
        """As it stands in the server where the player is looking."""
        database, day, player_id = self.store.database, known(view.day), view.seats[0].player_id or 0
        own = None
        if guild_id:
            season = await standings.current_season(database, guild_id)
            ranking = standings.by_wins_then_guesses(guild_id, season, Period.DAY.key(day * DAY_S), Opponent.DAILY)
            own = await standings.read_place(database, ranking, player_id)
        _, par = await self._puzzle(day)
        async with database.read() as connection:
            streak = streak_ending_on(day, await read_solves(connection, player_id))
        return DailyResult(par, streak, own.place if own else None, (day + 1) * DAY_S, day < self.today())

    async def enter_here(self, actor: Actor, game_id: int) -> None:
        """Puts a result on the table of a server where it is shared, for as long as its recap may still come."""
        match, guild_id = await self.store.load(game_id), actor.guild_id
        if match is None or guild_id is None or match.day is None or match.day < self.today() - 1:
            return
        async with self.store.writing() as connection:
            await wait_for_turn(connection, f"daily of {actor.id}")
            if not await has_result_in(connection, guild_id, actor.id, Period.DAY.key(match.day * DAY_S)):
                await count_in_server(replace(match, guild_id=guild_id), connection, again=True)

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
