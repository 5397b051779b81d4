"""Tells open pages when their game changes, and tells notices who is looking, whichever process serves them."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from bot.game.match.view import MatchView
from bot.service.core.log_errors import log_errors
from bot.service.core.store import Store
from db.core.errors import Conflict
from db.live.web_watchers import Watcher, change_watchers, has_watcher, replace_watchers
from db.play.games import read_many_versions

POLL_S = 0.75  # For other processes' moves. PostgreSQL's LISTEN would not pass through a pooler.
RENEW_S, LEASE_S = 15, 40
MAX_PAGES, MAX_PAGES_PER_PLAYER = 5_000, 8
DELETED = 1 << 31  # Later than any version.


class TooManyPages(Exception):
    pass


@dataclass(eq=False)
class Watch:
    """One open page."""

    player_id: int
    version: int
    silences_notices: bool
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Watchers:
    def __init__(self, store: Store) -> None:
        self._store, self._process_id = store, store.new_id()
        self._by_game: dict[int, set[Watch]] = {}
        self._pages_by_player: Counter[int] = Counter()
        self._opened = asyncio.Event()
        self._published: set[Watcher] = set()
        self._renew_at = 0
        store.events.listen(self.on_version)

    @contextmanager
    def watch(self, player_id: int, view: MatchView, *, idle: bool = False) -> Iterator[Watch]:
        """An `idle` page is on a screen that nobody has touched for a while, so it silences no notice."""
        if self._pages_by_player[player_id] >= MAX_PAGES_PER_PLAYER or self._pages_by_player.total() >= MAX_PAGES:
            raise TooManyPages
        watch = Watch(player_id, view.version, silences_notices=view.kind.two_players and not idle)
        watches = self._by_game.setdefault(view.id, set())
        watches.add(watch)
        self._pages_by_player[player_id] += 1
        self._opened.set()
        try:
            yield watch
        finally:
            watches.remove(watch)
            if not watches:
                del self._by_game[view.id]
            self._pages_by_player[player_id] -= 1
            if not self._pages_by_player[player_id]:
                del self._pages_by_player[player_id]

    def on_version(self, game_id: int, version: int) -> None:
        for watch in self._by_game.get(game_id, ()):
            if version > watch.version:
                watch.version = version
                watch.changed.set()

    async def is_watching(self, player_id: int, game_id: int) -> bool:
        if any(watch.player_id == player_id and watch.silences_notices for watch in self._by_game.get(game_id, ())):
            return True
        return await has_watcher(self._store.database, player_id, game_id, self._store.now())

    async def run(self) -> None:
        """Asks the database nothing while no page is open."""
        while True:
            await self._opened.wait()
            await asyncio.sleep(POLL_S)
            with log_errors("Bringing open pages up to date"), suppress(Conflict):  # Somebody was just forgotten.
                await self.poll()
            if not self._by_game and not self._published:
                self._opened.clear()

    async def poll(self) -> None:
        if game_ids := list(self._by_game):
            versions = await read_many_versions(self._store.database, game_ids)
            for game_id in game_ids:
                self.on_version(game_id, versions.get(game_id, DELETED))
        await self._publish()

    async def _publish(self) -> None:
        now = self._store.now()
        looking = {
            (watch.player_id, game_id)
            for game_id, watches in self._by_game.items()
            for watch in watches
            if watch.silences_notices
        }
        if not looking and not self._published:
            return
        database, expires_at = self._store.database, now + LEASE_S
        if now >= self._renew_at:
            await replace_watchers(database, self._process_id, looking, now, expires_at)
            self._renew_at = now + RENEW_S
        elif looking != self._published:  # Pages come and go all the time, and rewriting all would hold up moves.
            came, left = looking - self._published, self._published - looking
            await change_watchers(database, self._process_id, came, left, expires_at)
        self._published = looking
