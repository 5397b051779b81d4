"""A phone's view of the bot's messages, drawn in Chromium by simcord's imitation of Discord.

Needs `pip install "simcord[screenshot]"` and Chromium on PATH.
"""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import simcord
from playwright.async_api import BrowserType, Page

from bot.chat.client.client import BattleshipClient
from bot.service.service import open_service
from tests.support.chat import Seen, Server

PHONE = {"width": 390, "height": 1400}
# From the last bold line that ends in "grid", in either case, to the last button. Null if the message has none.
PLAYING_HEIGHT = """() => {
    const title = [...document.querySelectorAll("strong")].findLast((bold) => /grid$/i.test(bold.textContent));
    const buttons = title?.closest("article")?.querySelectorAll("button.component-button") ?? [];
    if (!buttons.length) return null;
    return Math.ceil(buttons[buttons.length - 1].getBoundingClientRect().bottom - title.getBoundingClientRect().top);
}"""


# From the first line that the bot wrote to the last button, which leaves out Discord's heading above a message.
WRITTEN_HEIGHT = """() => {
    const button = [...document.querySelectorAll("article button.component-button")].at(-1);
    const line = button.closest("article").querySelector(".message-content");
    return Math.ceil(button.getBoundingClientRect().bottom - line.getBoundingClientRect().top);
}"""


class Phone:
    def __init__(self, preview: Any) -> None:
        self._preview = preview

    async def shoot(self, seen: Seen, path: Path, measure: str = PLAYING_HEIGHT) -> int | None:
        """Saves a screenshot of the whole message. Returns the pixels that the script `measure` finds."""
        heights, screenshot = [], Page.screenshot

        async def measuring(page: Page, **options: Any) -> bytes:
            heights.append(await page.evaluate(measure))
            return await screenshot(page, **options)

        await self._preview.refresh()
        with patch.object(Page, "screenshot", measuring):
            await self._preview.screenshot(path, target=seen.message, allow_incomplete=True)
        return heights[0]


@asynccontextmanager
async def simulated_server() -> AsyncIterator[Server]:
    env = None

    def simulated_time() -> float:
        return env.now().timestamp() if env else 0

    with TemporaryDirectory() as scratch:
        async with (
            open_service(f"sqlite:///{scratch}/games.db", Random(4), simulated_time) as service,
            simcord.run(BattleshipClient(service, shard_count=1), settle_timeout=30) as env,
        ):
            yield Server(env, service)


@asynccontextmanager
async def phone_of(server: Server, member: Any) -> AsyncIterator[Phone]:
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with patch.object(BrowserType, "launch", launch):
        async with server.env.preview(server.channel, viewers=[member], display="fixed", **PHONE) as preview:
            yield Phone(preview)
