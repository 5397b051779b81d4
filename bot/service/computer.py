"""Does the computer's thinking, away from the event loop wherever it can take long."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import TypeVar

from bot.ai.levels import choose_volley, hide_fleet
from bot.game.match import Match
from bot.game.placement import random_layout
from bot.game.rules import Layout, Opponent, Rules
from bot.service.store import Store

Thought = TypeVar("Thought")


class Computer:
    def __init__(self, store: Store, rng: Random) -> None:
        self._store, self.rng = store, rng
        self._threads = ThreadPoolExecutor(4, "computer")

    async def think(self, work: Callable[[], Thought]) -> Thought:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def deal(self, rules: Rules, opponent: Opponent) -> tuple[Layout, Layout]:
        """Both fleets. Raises a Refusal if they do not fit."""

        def draw() -> tuple[Layout, Layout]:
            known = random_layout(rules, self.rng)
            own = () if opponent is Opponent.SOLO else hide_fleet(Opponent.NORMAL, rules, known, self.rng)
            return own, hide_fleet(opponent, rules, known, self.rng)

        return await self.think(draw)

    async def answer(self, match: Match) -> Match:
        """Plays for as long as it is the computer's turn."""
        while match.computer_to_move:
            cells = choose_volley(match.opponent, match.game.charts[1], match.game.volley_size(1), self.rng)
            match = match.fire(1, cells, self._store.now())
        return match

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
