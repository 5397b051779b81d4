"""Does the computer's thinking, away from the event loop wherever it can take long."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import TypeVar

from cachetools import LRUCache

from bot.ai.levels import choose_volley, hide_fleet
from bot.game.match import Match
from bot.game.placement import another_layout, random_layout
from bot.game.rules import Layout, Opponent, Rules, Turns
from bot.service.errors import Busy
from bot.service.mapping import layout_from
from bot.service.store import Store
from db.games import past_fleets

Thought = TypeVar("Thought")

FLEETS_LEARNT_FROM = 30
SHIPS_REMEMBERED = 25_000
MOST_PEOPLE_PONDERED_FOR = 20


class Computer:
    def __init__(self, store: Store, rng: Random) -> None:
        self._store, self.rng = store, rng
        self._for_moves = ThreadPoolExecutor(4, "move")
        self._for_long_work = ThreadPoolExecutor(2, "long")
        self._pondering_for: set[int] = set()
        self._habits: LRUCache[int, Sequence[Layout]] = LRUCache(
            SHIPS_REMEMBERED, lambda layouts: 5 + sum(map(len, layouts))
        )

    async def think(self, work: Callable[[], Thought]) -> Thought:
        """For work that a move waits for."""
        return await asyncio.get_running_loop().run_in_executor(self._for_moves, work)

    async def ponder(self, player_id: int, work: Callable[[], Thought]) -> Thought:
        """For work that can take seconds: one piece per player, on threads that no move waits for."""
        if player_id in self._pondering_for or len(self._pondering_for) >= MOST_PEOPLE_PONDERED_FOR:
            raise Busy
        self._pondering_for.add(player_id)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._for_long_work, work)
        finally:
            self._pondering_for.remove(player_id)

    async def deal(self, rules: Rules, opponent: Opponent) -> tuple[Layout, Layout]:
        """Both fleets. Raises a Refusal if they do not fit."""

        def draw() -> tuple[Layout, Layout]:
            known = random_layout(rules, self.rng)
            own = () if opponent is Opponent.SOLO else another_layout(rules, known, self.rng)
            return own, hide_fleet(opponent, rules, known, self.rng)

        return await self.think(draw)

    async def answer(self, match: Match) -> Match:
        """Plays for as long as it is the computer's turn."""
        if not match.computer_to_move:
            return match
        past = await self._past_layouts(match) if match.opponent is Opponent.EXPERT else ()
        now = self._store.now()

        def play() -> Match:
            played = match
            while played.computer_to_move:
                cells = choose_volley(match.opponent, played.game.charts[1], played.game.volley_size(1), self.rng, past)
                played = played.fire(1, cells, now)
            return played

        return play() if _cheaper_than_a_thread(match) else await self.think(play)

    def close(self) -> None:
        for threads in (self._for_moves, self._for_long_work):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _past_layouts(self, match: Match) -> Sequence[Layout]:
        if (layouts := self._habits.get(match.id)) is None:
            rules, player_id = match.game.rules, match.seats[0].player_id or 0
            like = {
                "rows": rules.grid.rows,
                "cols": rules.grid.cols,
                "fleet": rules.fleet.spec,
                "spacing": rules.spacing,
            }
            fleets = await past_fleets(self._store.database, player_id, like, FLEETS_LEARNT_FROM)
            layouts = self._habits[match.id] = [layout_from(rules.grid, fleet) for fleet in fleets]
        return layouts


def _cheaper_than_a_thread(match: Match) -> bool:
    rules = match.game.rules
    return rules.is_standard if match.opponent is Opponent.EXPERT else rules.turns is not Turns.STREAK
