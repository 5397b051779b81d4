"""Stops a seat's clock while its player cannot be shown the game, and then gives that time back.

Whatever delivers a board or a notice does so inside `showing`. A hold is a lease that each failure renews, so one
that nobody releases lapses by itself. What it can give in one turn is limited, so no game can be stalled for ever.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from functools import partial

from bot.game.match import duel
from bot.game.match.states import SeatNumber
from bot.service.core.actor import Actor
from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.hosted import Hosted
from bot.service.core.log_errors import TryLater, log_errors
from bot.service.core.store import Store
from bot.service.jobs.scheduler import retry_after_s
from db.core.batching import Batcher
from db.core.records import Job
from db.jobs.holds import Hold, read_holds, store_holds

LONGEST_FAILURE_S = 86_400  # In one turn.
LONGEST_REFUSAL_S = 300  # Short, since players can take away the bot's permissions in a channel of their own.
LEASE_S = 60
SLOW_S = 3  # discord.py sleeps through rate limits and its own retries, so waiting this long counts as failing.
REPLY, DELETED = "reply", "deleted"

Seats = list[tuple[int, Collection[SeatNumber]]]
"""Games by id, each with some of its seats."""


class OutOfReach(TryLater):
    """A refusal that the players may have caused, so it holds their clock only briefly."""


class Holds:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read = Batcher(partial(read_holds, store.database))

    @asynccontextmanager
    async def showing(self, job: Job, game_id: int, seats: Collection[SeatNumber]) -> AsyncIterator[None]:
        """Around a job's delivery to `seats`. While it hangs, and from a failure to the retry, their clock stands."""

        async def these() -> Seats:
            return [(game_id, seats)]

        lease_s = retry_after_s(job.attempts) + LEASE_S
        async with self._watching(job.kind, these, lease_s, lambda error: isinstance(error, OutOfReach)):
            yield
        await self._give_back(game_id, lambda hold: hold.cause == job.kind and hold.seat in seats)

    def replying(self, actor: Actor, is_refusal: Callable[[Exception], bool]) -> AbstractAsyncContextManager[None]:
        """Around a reply. Somebody who gets none cannot go on with the games that they play there."""

        async def played_there() -> Seats:
            live = (await self._store.profile(actor.id)).live
            matches = [await self._store.load(seat.game_id) for seat in live if seat.channel_id == actor.channel_id]
            return [(match.id, [match.seat_of(actor.id)]) for match in matches if match]

        return self._watching(REPLY, played_there, LEASE_S, is_refusal)

    async def make_up_for_a_deleted_board(self, game_id: int, seats: Collection[SeatNumber]) -> None:
        """Nobody tells the bot when one is deleted, so it may have been gone since the turn began."""
        if (match := await self._store.load(game_id)) is None or match.clock is None:
            return
        now = self._store.now()
        used_s = duel.time_given_back(match.status, match.clock, LONGEST_REFUSAL_S, now)
        await self._hold(game_id, seats, DELETED, now - used_s, now, LONGEST_REFUSAL_S)
        await self._give_back(game_id, lambda hold: hold.cause == DELETED)

    async def held_until(self, game: Hosted) -> int | None:
        """None if its time may run out. What lapsed holds are owed has then been added to its clock."""
        now, holds = self._store.now(), await self._current(game)
        if standing := [hold.until for hold in holds if hold.until > now]:
            return max(standing)
        if holds:
            await self._give_back(game.id, lambda _: True)
        return None

    @asynccontextmanager
    async def _watching(
        self, cause: str, seats: Callable[[], Awaitable[Seats]], lease_s: int, is_refusal: Callable[[Exception], bool]
    ) -> AsyncIterator[None]:
        since = self._store.now()
        renewals: list[asyncio.Task[None]] = []

        async def hold(limit_s: int) -> None:
            with log_errors("Stopping a clock"):
                for game_id, numbers in await seats():
                    await self._hold(game_id, numbers, cause, since, self._store.now() + lease_s, limit_s)

        async def keep_holding() -> None:
            while True:
                await hold(LONGEST_FAILURE_S)
                await asyncio.sleep(LEASE_S / 3)

        loop = asyncio.get_running_loop()
        timer = loop.call_later(SLOW_S, lambda: renewals.append(loop.create_task(keep_holding())))
        try:
            yield
        except Exception as error:
            await hold(LONGEST_REFUSAL_S if is_refusal(error) else LONGEST_FAILURE_S)
            raise
        finally:
            timer.cancel()
            for renewal in renewals:
                renewal.cancel()

    async def _hold(
        self, game_id: int, seats: Collection[SeatNumber], cause: str, since: int, until: int, limit_s: int
    ) -> None:
        if (game := await self._store.load_any(game_id)) is None or game.clock is None:
            return
        earlier = {hold.seat: hold for hold in await self._current(game) if hold.cause == cause}
        holds = []
        for seat in game.awaited.intersection(seats):
            hold = earlier.get(seat) or Hold(game_id, seat, cause, game.progress_of(seat), since, since)
            holds.append(_renewed(hold, since, until, limit_s))
        if holds:
            await self._store.save_side_effects([partial(store_holds, new=holds)])

    async def _give_back(self, game_id: int, ends: Callable[[Hold], bool]) -> None:
        """Ends some holds. All are paid up to now, so that time which two of them share is given once."""
        if any(ends(hold) and hold.until > hold.since for hold in await self._read(game_id)):
            await retry_on_conflict("Giving time back", partial(self._extend_clock, game_id, ends))

    async def _extend_clock(self, game_id: int, ends: Callable[[Hold], bool]) -> None:
        if (game := await self._store.load_any(game_id)) is None or game.clock is None:
            return
        if not (holds := await self._current(game)):
            return
        now = self._store.now()
        owed_s = max(min(now, hold.until) - hold.since for hold in holds)
        deadline = game.clock.deadline + duel.time_given_back(game.status, game.clock, owed_s, now)
        clock = replace(game.clock, deadline=deadline)
        if any(hold.cause == DELETED and ends(hold) for hold in holds):
            clock = replace(clock, reminded=False)  # So that the new board is looked for too.
        paid = partial(store_holds, new=[_paid(hold, now, ends(hold)) for hold in holds])
        await self._store.save([(game, replace(game, clock=clock))], also=[paid])

    async def _current(self, game: Hosted) -> list[Hold]:
        """Those of this turn. A hold from the future was made while the system's clock was wrong."""
        return [
            hold
            for hold in await self._read(game.id)
            if hold.seat in game.awaited
            and hold.turn == game.progress_of(hold.seat)
            and hold.since <= self._store.now()
        ]


def _renewed(hold: Hold, since: int, until: int, limit_s: int) -> Hold:
    """Adds a failure to a hold. A hold is one span of time owed, so one that has lapsed slides up to the failure.

    A hold from 100 to 160 is owed 60 s. Delivery fails again at 200, with a lease until 260. Nothing is owed for the
    40 s between, so the hold slides to 140-200, and then grows to 140-260: 120 s. With a limit of 300 s, of which 210
    have been given back in this turn, it would grow only to 140-230.
    """
    lapsed_s = max(0, since - hold.until)
    begins, owed_until = hold.since + lapsed_s, hold.until + lapsed_s
    allowed_until = min(until, begins + limit_s - hold.spent_s)
    return hold._replace(since=begins, until=max(owed_until, allowed_until))


def _paid(hold: Hold, now: int, ends: bool) -> Hold:
    """Paid at 200, a hold of 140-260 has spent 60 s more. It goes on as 200-260, or if it `ends`, as 200-200."""
    paid_to = min(now, hold.until)
    spent_s = hold.spent_s + paid_to - hold.since
    return hold._replace(since=paid_to, until=paid_to if ends else hold.until, spent_s=spent_s)
