"""Runs the duel clocks of one shard, and gives back the time for which that shard was away."""

import asyncio
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from bot.game import duel
from bot.game.match import Match
from bot.game.view import MatchView, view_of
from bot.service.store import Store
from db.games import games_on_the_clock
from db.installation import read_value, store_value

TICK_S = 5
OUTAGE_S = 3 * TICK_S


class Happening(Enum):
    EXTENDED = auto()
    REMINDED = auto()
    ENDED = auto()


class ClockEvent(NamedTuple):
    what: Happening
    view: MatchView  # For spectators.


class Timekeeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_tick: dict[int, int] = {}

    async def tick(self, shard_id: int = 0, shard_count: int = 1) -> list[ClockEvent]:
        """Call every TICK_S while the shard is connected. Each event reaches exactly one caller, in any process."""
        database, now = self._store.database, self._store.now()
        heartbeat = f"last tick of shard {shard_id}/{shard_count}"
        events = []
        # Without a running clock there is nothing to protect, and an idle bot writes nothing.
        if due_at := await games_on_the_clock(database, shard_id, shard_count):
            last = self._last_tick.get(shard_id)
            if last is None or now - last > OUTAGE_S:
                outage_s = now - max(last or 0, int(await read_value(database, heartbeat) or 0))
                extended = await self._revise(due_at, lambda match: duel.after_outage(match, outage_s, now))
                events += [ClockEvent(Happening.EXTENDED, view) for view in extended]
            await store_value(database, heartbeat, str(now))
            due = (game_id for game_id, at in due_at.items() if at <= now)
            for view in await self._revise(due, lambda match: duel.on_the_clock(match, now)):
                events.append(ClockEvent(Happening.ENDED if view.status.is_over else Happening.REMINDED, view))
        self._last_tick[shard_id] = now
        return events

    async def _revise(self, game_ids: Iterable[int], rule: Callable[[Match], Match]) -> list[MatchView]:
        revised = await asyncio.gather(*(self._store.revise(game_id, rule) for game_id in game_ids))
        return [view_of(pair[1], 0).for_spectators() for pair in revised if pair]
