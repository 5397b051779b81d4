"""Loads and saves matches. The database is the truth: a remembered match is used only if its version still holds."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.game.match import Match
from bot.service.errors import Busy
from bot.service.mapping import change_between, match_from
from db.batching import Batcher
from db.engine import Database
from db.errors import Conflict
from db.games import read_games
from db.moves import store_moves
from db.players import read_profiles
from db.records import Move

MAX_ATTEMPTS = 30
SHIPS_REMEMBERED = 12_500  # A match takes about 500 bytes for each ship of its fleet, and the standard one has five.

Revision = tuple[Match | None, Match]
"""A match as it was read (None if it is new) and as it shall be."""


def _weight(match: Match) -> int:
    return max(5, len(match.game.rules.fleet))


class Store:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database, self._clock = database, clock
        self.profile = Batcher(partial(read_profiles, database))
        self._read = Batcher(partial(read_games, database))
        self._write = Batcher(partial(store_moves, database))
        self._remembered: LRUCache[int, Match] = LRUCache(SHIPS_REMEMBERED, _weight)
        self._last_id = 0

    def now(self) -> int:
        return int(self._clock())

    def new_id(self) -> int:
        """Ordered by time and never reused, so an old button cannot reach a newer game."""
        self._last_id = max(self._last_id + 1, int(self._clock() * 1000) << 20 | secrets.randbits(20))
        return self._last_id

    async def load(self, game_id: int, version: int | None = None) -> Match | None:
        """`version` is the stored one, if the caller has just read it."""
        match = self._remembered.get(game_id)
        if match is None or match.version != version:
            stored = await self._read(game_id)
            match = match_from(stored) if stored else None
            self._remember(game_id, match)
        return match

    async def save(
        self, revisions: Sequence[Revision], names: dict[int, str] | None = None, interaction_id: int | None = None
    ) -> Match:
        """Returns the last match once all are durable. Raises Conflict if any had changed meanwhile."""
        stamped = [(old, replace(new, version=old.version + 1) if old else new) for old, new in revisions]
        await self._write(Move([change_between(*pair) for pair in stamped], names or {}, interaction_id, self.now()))
        for _, match in stamped:
            self._remember(match.id, match)
        return stamped[-1][1]

    async def revise(self, game_id: int, rule: Callable[[Match], Match]) -> tuple[Match, Match] | None:
        """Applies `rule` to the latest version. Returns the match before and after, or None if nothing changed."""
        for _ in range(MAX_ATTEMPTS):
            if (before := await self.load(game_id)) is None or (after := rule(before)) is before:
                return None
            with suppress(Conflict):
                return before, await self.save([(before, after)])
        raise Busy

    def _remember(self, game_id: int, match: Match | None) -> None:
        if match is None or match.status.is_over:
            self._remembered.pop(game_id, None)
        else:
            self._remembered[game_id] = match
