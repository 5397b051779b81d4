"""`battleship web`: the site for the person at this computer, with no token and no setting."""

import asyncio
import os
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread

from yarl import URL

from bot.exits import Fatal
from bot.game.match.states import PlayerKind
from bot.service.accounts.sign_in import LINK_LIFE_S
from bot.service.core.actor import LOCAL_PLAYER, Actor
from bot.service.core.views import NO_CHANNEL
from bot.service.service import Service
from bot.stopping import stop_request
from bot.streams import take_standard_input
from bot.web.core.site import Access, Site
from bot.web.server import listen, serving
from db.core.records import WaysIn

HOST, USUAL_PORT = "127.0.0.1", 8765
# As in the terminal, so the two share their games.
PLAYER = Actor(LOCAL_PLAYER, "You", NO_CHANNEL, kind=PlayerKind.LOCAL)

PAGES_ONLY = WaysIn(shards=(), pages=True)


async def serve_locally(service: Service, port: int | None = None, *, open_browser: bool = True) -> None:
    """Returns when told to stop."""
    listener = _listen(port)
    site = Site(service, URL(f"http://{HOST}:{listener.getsockname()[1]}/"), Access.LOCAL, has_bot=False)
    async with serving(site, listener):
        await until_stopped(service.run_jobs(lambda: PAGES_ONLY), offer_links(service, PLAYER, open_browser))


async def until_stopped(*chores: Coroutine[None, None, None]) -> None:
    stopping = stop_request()
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        await stopping
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _listen(port: int | None) -> socket.socket:
    """The usual port keeps a browser signed in from one run to the next."""
    if port is None:
        with suppress(Fatal):
            return listen(HOST, USUAL_PORT, "")
    return listen(HOST, port or 0, "Choose another with --port.")


async def offer_links(service: Service, player: Actor, open_browser: bool) -> None:
    link = await service.sign_in.new_link(player)
    print(f"Play at this private link. It works once, within {LINK_LIFE_S // 60} minutes:\n\n  {link}\n", flush=True)
    print("Press Enter for another link, or Ctrl+C to stop. Your games are kept.", flush=True)
    if open_browser and _has_a_screen():
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    loop, asked = asyncio.get_running_loop(), asyncio.Event()
    Thread(target=_on_each_enter, args=[lambda: loop.call_soon_threadsafe(asked.set)], daemon=True).start()
    while True:
        await asked.wait()
        asked.clear()
        print(f"  {await service.sign_in.new_link(player)}", flush=True)


def _has_a_screen() -> bool:
    """Without one, Python would start a text browser in this terminal, and spend the link on it."""
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))


def _on_each_enter(then: Callable[[], object]) -> None:
    """Reads beneath `sys.stdin`, whose lock a waiting thread would still hold when the program ends."""
    with suppress(OSError, RuntimeError):
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])  # Or reading would stop a background job.
        keyboard = take_standard_input()
        while os.read(keyboard, 1024):
            then()
