"""What a tab can follow: one game, or its player's list of games."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager

from bot.i18n.languages import speaking
from bot.service.core.actor import Actor
from bot.service.core.bus import player_topic
from bot.service.core.log_errors import log_errors
from bot.service.core.views import HostedView
from bot.service.live.watchers import Watch
from bot.service.service import Service
from bot.web.home.responses import inbox_json
from bot.web.live.responses import describe_any, is_own
from bot.web.live.tab import Refresher, Tab, message

CHECK_INBOX_S = 20
WAITING = "waiting"  # The list of games, on the page that waits for a live rival.


class Audience:
    """The tabs that show one game. It is read once for each change, and drawn once for each viewer and language."""

    def __init__(self, service: Service, game_id: int) -> None:
        self._service, self._game_id = service, game_id
        self.watches: dict[Tab, Watch] = {}
        self._newcomers: set[Tab] = set()
        self._told_version = -1
        self._refresh = Refresher(self._tell)
        self._rematch_id: int | None = None
        self._has_rematch_changed = False
        self._rematch_watch = ExitStack()

    @contextmanager
    def joined_by(self, tab: Tab, *, is_idle: bool) -> Iterator[None]:
        silences = None if is_idle else tab.visit.player_id
        with self._service.watchers.watch(self._game_id, self._refresh, silences) as watch:
            self.watches[tab] = watch
            self._newcomers.add(tab)
            self._refresh()
            try:
                yield
            finally:
                del self.watches[tab]
                self._newcomers.discard(tab)
                if not self.watches:
                    self._follow_rematch(None)

    def _follow_rematch(self, rematch_id: int | None) -> None:
        """A rematch is a game of its own, so its withdrawal changes nothing in this one."""
        if rematch_id == self._rematch_id:
            return
        self._rematch_watch.close()
        self._rematch_id = rematch_id
        if rematch_id is not None:
            self._rematch_watch.enter_context(self._service.watchers.watch(rematch_id, self._hear_of_rematch))

    def _hear_of_rematch(self) -> None:
        self._has_rematch_changed = True
        self._refresh()

    async def _tell(self) -> None:
        heard = max((watch.version for watch in self.watches.values()), default=-1)
        has_changed = heard > self._told_version or self._has_rematch_changed
        self._has_rematch_changed = False
        tabs = list(self.watches if has_changed else self._newcomers)
        if not tabs:
            return
        # A newcomer may have missed a change, so then the database is asked for the version.
        version = None if self._newcomers else heard
        views = await self._service.onlookers.look_together([tab.visit.viewer for tab in tabs], self._game_id, version)
        if self.watches:
            self._follow_rematch(next((view.rematch_id for view in views if view), None))
        drawn: dict[tuple[int, str], bytes] = {}
        for tab, view in zip(tabs, views, strict=True):
            if (key := (id(view), tab.visit.language)) not in drawn:
                with speaking(tab.visit.language):
                    drawn[key] = message(f"game/{self._game_id}", await describe_any(tab.visit, view) if view else None)
            if tab in self.watches:
                tab.tell(drawn[key])
        self._newcomers.difference_update(tabs)
        self._told_version = heard
        for tab, view in zip(tabs, views, strict=True):
            looking_player = self.watches[tab].silences if tab in self.watches else None
            if isinstance(view, HostedView) and is_own(view, looking_player):
                await self._service.games.note_seen(view)


@contextmanager
def following_game(audiences: dict[int, Audience], tab: Tab, game_id: int, *, is_idle: bool) -> Iterator[None]:
    audience = audiences.get(game_id) or audiences.setdefault(game_id, Audience(tab.visit.service, game_id))
    try:
        with audience.joined_by(tab, is_idle=is_idle):
            yield
    finally:
        if not audience.watches:
            del audiences[game_id]


@contextmanager
def following_inbox(tab: Tab, actor: Actor, topic: str) -> Iterator[None]:
    service, is_following = tab.visit.service, True

    async def tell() -> None:
        if is_following:
            with speaking(tab.visit.language):
                inbox = await inbox_json(service, actor)
            if is_following:
                tab.tell(message(topic, inbox))

    timer: asyncio.TimerHandle

    def check_again() -> None:
        """For other processes' moves, where they cannot be heard."""
        nonlocal timer
        refresh()
        timer = asyncio.get_running_loop().call_later(CHECK_INBOX_S, check_again)

    refresh = Refresher(tell)
    timer = asyncio.get_running_loop().call_later(0, check_again)
    unsubscribe = service.store.bus.subscribe(player_topic(actor.id), refresh)
    try:
        yield
    finally:
        is_following = False
        unsubscribe()
        timer.cancel()


@asynccontextmanager
async def waiting_on_page(service: Service, actor: Actor) -> AsyncIterator[None]:
    """Somebody who has left the page, or closed it, is not waiting."""
    waiting = await service.lobby.waiting(actor.id)
    try:
        yield
    finally:
        if waiting:
            with log_errors("Ending a wait"):
                await asyncio.shield(service.lobby.stop_waiting(actor.id, waiting.serial))
