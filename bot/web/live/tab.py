"""One open tab. There are thousands, so each has one timer, and a task only while it has something to do."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

import orjson
from aiohttp import WSMsgType, web

from bot.service.core.bus import SESSION_ENDED, player_topic
from bot.service.core.log_errors import log_errors
from bot.web.core.cookie import actor_of
from bot.web.core.replies import Json
from bot.web.core.request import Visit
from db.core.errors import StorageError

AGAIN_AFTER_S = 1
PULSE_S = 15  # A page that has been sent nothing between two of these is told that the socket lives.
PULSES_PER_SESSION_CHECK = 4  # For an ending that was not announced.
PULSE = b"{}"
SIGNED_OUT = 4401

_running: set[asyncio.Task[None]] = set()  # The event loop alone would not keep them alive.


class Tab:
    def __init__(self, visit: Visit, socket: web.WebSocketResponse) -> None:
        self.visit, self.socket = visit, socket
        self._latest: dict[str, bytes] = {}  # Both are by the kind of message.
        self._unsent: dict[str, bytes] = {}
        self._is_sending = self._has_sent_since_pulse = False
        self._pulses_since_session_check = 0
        self._timer = asyncio.get_running_loop().call_later(PULSE_S, self._pulse)
        self._unsubscribe: Callable[[], None] | None = None
        if visit.player:
            self._unsubscribe = visit.service.store.bus.subscribe(player_topic(visit.player.id), self._hear_of_player)

    def close(self) -> None:
        self._timer.cancel()
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None

    def tell(self, message: bytes, kind: str = "content") -> None:
        """Only if it differs. That a message came at all could count a rival's hidden shots."""
        if message != self._latest.get(kind):
            self._latest[kind] = message
            self._has_sent_since_pulse = True
            self._send(message, kind)

    def start_afresh(self) -> None:
        self._latest.clear()
        self._unsent.clear()

    def note_session_checked(self) -> None:
        self._pulses_since_session_check = 0

    def _send(self, message: bytes, kind: str) -> None:
        """A slow reader skips to the latest of each kind."""
        self._unsent[kind] = message
        if not self._is_sending:
            self._is_sending = True
            _start(self._send_until_up_to_date())

    async def _send_until_up_to_date(self) -> None:
        with suppress(ConnectionError):
            while self._unsent:
                _kind, message = self._unsent.popitem()
                await self.socket.send_frame(message, WSMsgType.TEXT)
        self._is_sending = False

    def _pulse(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(PULSE_S, self._pulse)
        if not self._has_sent_since_pulse and not self._is_sending:
            self._send(PULSE, "pulse")
        self._has_sent_since_pulse = False
        self._pulses_since_session_check += 1
        if self.visit.player and self._pulses_since_session_check >= PULSES_PER_SESSION_CHECK:
            _start(self._close_if_signed_out())

    def _hear_of_player(self, value: int) -> None:
        if value == SESSION_ENDED:  # It may be another of their sessions.
            _start(self._close_if_signed_out())

    async def _close_if_signed_out(self) -> None:
        self.note_session_checked()
        with suppress(StorageError):
            if await actor_of(self.visit.http) is None:
                await self.socket.close(code=SIGNED_OUT)


def _start(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.remove)


def message(topic: str, content: Json | None) -> bytes:
    """No content tells the page that it has lost sight of the topic."""
    return orjson.dumps({"topic": topic, "content": content})


class Refresher:
    """Runs `work` after each call, once for all the calls that come meanwhile."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._is_stale = self._is_running = False

    def __call__(self, _value: int = 0) -> None:
        self._is_stale = True
        if not self._is_running:
            self._is_running = True
            _start(self._run())

    async def _run(self) -> None:
        while self._is_stale:
            self._is_stale = False
            with log_errors("Bringing open pages up to date"):
                await self._work()
                continue
            self._is_stale = True
            await asyncio.sleep(AGAIN_AFTER_S)
        self._is_running = False
