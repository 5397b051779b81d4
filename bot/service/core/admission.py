"""Bounds the work in flight, and knows when there is none left."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from weakref import WeakValueDictionary

from cachetools import FIFOCache

from bot.game.errors import Refusal
from bot.i18n.messages import Message
from bot.service.core.errors import Busy

MAX_IN_FLIGHT = 1_000
MAX_IN_FLIGHT_PER_PLAYER = 25
INTERACTIONS_REMEMBERED = 4_000
CROWD = 100  # With this many requests in flight, jobs make way.
MAX_BOTS_IN_FLIGHT, MAX_IN_FLIGHT_PER_BOT = 100, 4
BOTS_GIVE_WAY_S = 0.05  # At most, for each turn. On a busy host there is always somebody.

RESTARTING = Message("I am restarting, try again in a moment. Nothing was applied, and your games are safe.")


class Admission:
    def __init__(self) -> None:
        self._by_player: Counter[int] = Counter()
        self._in_flight = 0
        self._seen: FIFOCache[int, None] = FIFOCache(INTERACTIONS_REMEMBERED)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closing = False
        self._idle = asyncio.Event()
        self._by_bot: Counter[int] = Counter()
        self._bots_turn = asyncio.Lock()

    def first_sight(self, interaction_id: int) -> bool:
        """False for a repeated delivery, which must not be acknowledged again."""
        if interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        return True

    @contextmanager
    def admit(self, player_id: int) -> Iterator[None]:
        """Raises a Refusal when there is no room."""
        if self._closing:
            raise Refusal(RESTARTING)
        if self._in_flight >= MAX_IN_FLIGHT or self._by_player[player_id] >= MAX_IN_FLIGHT_PER_PLAYER:
            raise Busy
        self._in_flight += 1
        self._by_player[player_id] += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._in_flight -= 1
            self._by_player[player_id] -= 1
            if not self._by_player[player_id]:
                del self._by_player[player_id]
            if not self._in_flight:
                self._idle.set()

    @contextmanager
    def admit_bot(self, bot_id: int) -> Iterator[None]:
        """Bots have a room of their own, so they take none of people's."""
        if self._closing:
            raise Refusal(RESTARTING)
        if self._by_bot.total() >= MAX_BOTS_IN_FLIGHT or self._by_bot[bot_id] >= MAX_IN_FLIGHT_PER_BOT:
            raise Busy
        self._by_bot[bot_id] += 1
        try:
            yield
        finally:
            self._by_bot -= Counter([bot_id])

    @asynccontextmanager
    async def bots_turn(self) -> AsyncIterator[None]:
        """For a few milliseconds of a bot's work. All bots share one turn, which waits for people's requests."""
        async with self._bots_turn:
            await asyncio.sleep(0)  # A person's request that has just arrived gets admitted first.
            if self._in_flight:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._idle.wait(), BOTS_GIVE_WAY_S)
            yield

    def is_crowded(self) -> bool:
        return self._in_flight >= CROWD

    def one_at_a_time(self, player_id: int) -> asyncio.Lock:
        """To hold while using a worker that everybody queues for, so that no player has two places in that queue."""
        return self._turns.setdefault(player_id, asyncio.Lock())

    async def drain(self) -> None:
        self._closing = True
        if self._in_flight:
            await self._idle.wait()
