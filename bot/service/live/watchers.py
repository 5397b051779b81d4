"""Tells open pages when their game changes, and tells notices who is looking, whichever process serves them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot.service.core.bus import TopicUpdate, game_topic, reactions_topic
from bot.service.core.log_errors import log_errors
from bot.service.core.store import Store
from db.core.errors import Conflict
from db.live.reactions import StoredReaction, read_reactions_since
from db.live.web_watchers import Watcher, change_watchers, has_watcher, renew_watchers, replace_watchers
from db.play.games import read_versions

POLL_S = 0.75  # For other processes' moves, where they cannot be heard.
RENEW_S, LEASE_S = 15, 40

RECENT_REACTIONS_S = 2 * RENEW_S  # Longer than the gap between two polls, with room for clocks that differ.
DELETED = 1 << 31  # Later than any version.


@dataclass(eq=False)
class Watch:
    """One open page."""

    version: int
    on_change: Callable[[], None]
    silences: int | None  # The player who needs no notice meanwhile.

    def note_version(self, version: int) -> None:
        if version > self.version:
            self.version = version
            self.on_change()


class Watchers:
    def __init__(self, store: Store) -> None:
        self._store, self._process_id = store, store.new_id()
        self._by_game: dict[int, set[Watch]] = {}
        self._opened = asyncio.Event()
        self._published: set[Watcher] = set()
        self._renew_at = self._check_at = 0
        self._recent_reactions: set[StoredReaction] = set()

    @contextmanager
    def watch(self, game_id: int, on_change: Callable[[], None], silences: int | None = None) -> Iterator[Watch]:
        """The caller sets its `version` to the one that it has read."""
        watch, watches = Watch(-1, on_change, silences), self._by_game.setdefault(game_id, set())
        watches.add(watch)
        unsubscribe = self._store.bus.subscribe(game_topic(game_id), watch.note_version)
        self._opened.set()
        try:
            yield watch
        finally:
            unsubscribe()
            watches.remove(watch)
            if not watches:
                del self._by_game[game_id]

    def is_watching_here(self, player_id: int | None, game_id: int) -> bool:
        return player_id is not None and any(watch.silences == player_id for watch in self._by_game.get(game_id, ()))

    async def is_watching(self, player_id: int, game_id: int) -> bool:
        if self.is_watching_here(player_id, game_id):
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
        """Even where other processes are heard, it now and then looks for what nobody announces, such as an erasure."""
        database, now = self._store.database, self._store.now()
        if not database.hears_others:
            self._check_at = now  # Polls every time. One more check follows once they are heard, to catch up.
        if self._by_game and now >= self._check_at:
            game_ids = list(self._by_game)
            self._check_at = now + RENEW_S if database.hears_others else now
            for game_id, version in zip(game_ids, await read_versions(database, game_ids), strict=True):
                for watch in self._by_game.get(game_id, ()):
                    watch.note_version(DELETED if version is None else version)
            await self._announce_reactions(now)
        await self._publish()

    async def _announce_reactions(self, now: int) -> None:
        recent = await read_reactions_since(self._store.database, now - RECENT_REACTIONS_S)
        game_ids = {each.game_id for each in recent - self._recent_reactions}
        self._recent_reactions = recent
        self._store.bus.publish(*(TopicUpdate(reactions_topic(game_id)) for game_id in game_ids))

    async def _publish(self) -> None:
        now = self._store.now()
        looking = {
            (watch.silences, game_id)
            for game_id, watches in self._by_game.items()
            for watch in watches
            if watch.silences
        }
        if not looking and not self._published:
            return
        database, expires_at = self._store.database, now + LEASE_S
        if now >= self._renew_at:
            renewed = await renew_watchers(database, self._process_id, now, expires_at)
            if renewed != len(self._published):  # Some have lapsed, or their players have been forgotten.
                await replace_watchers(database, self._process_id, looking, expires_at)
                self._published = looking
            self._renew_at = now + RENEW_S
        if looking != self._published:  # Pages come and go all the time, and rewriting all would hold up moves.
            came, left = looking - self._published, self._published - looking
            await change_watchers(database, self._process_id, came, left, expires_at)
        self._published = looking
