"""One open tab: what it is following, and the latest message that it has yet to be sent."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import orjson

from bot.service.core.log_errors import log_errors
from bot.web.core.replies import Json
from bot.web.core.request import Visit

AGAIN_AFTER_S = 1


@dataclass(eq=False)
class Tab:
    visit: Visit
    _latest: bytes = b""
    _has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, message: bytes) -> None:
        """Only if it differs. That a message came at all could count a rival's hidden shots."""
        if message != self._latest:
            self._latest = message
            self._has_news.set()

    def start_afresh(self) -> None:
        self._latest = b""
        self._has_news.clear()

    async def next_message(self) -> bytes:
        """A slow reader skips to the latest."""
        await self._has_news.wait()
        self._has_news.clear()
        return self._latest


def message(topic: str, content: Json | None) -> bytes:
    """No content tells the page that it has lost sight of the topic."""
    return orjson.dumps({"topic": topic, "content": content})


class Refresher:
    """Runs `work` after each call, once for all the calls that come meanwhile."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work, self._is_stale = work, False
        self._task: asyncio.Task[None] | None = None

    def __call__(self, _value: int = 0) -> None:
        self._is_stale = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._is_stale:
            self._is_stale = False
            with log_errors("Bringing open pages up to date"):
                await self._work()
                continue
            self._is_stale = True
            await asyncio.sleep(AGAIN_AFTER_S)
