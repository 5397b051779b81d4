"""`battleship web`: the web board for the person at this computer, with no token and no setting."""

import asyncio

from yarl import URL

from bot.service.service import Service
from bot.web.server import listen, serving
from bot.web.site import Site


async def serve_locally(service: Service, port: int | None = None, *, open_browser: bool = True) -> None:
    """Serves until it is interrupted."""
    listener = listen("127.0.0.1", port or 0, "Choose another with --port.")
    async with serving(Site(service, URL(f"http://127.0.0.1:{listener.getsockname()[1]}/"), local=True), listener):
        await asyncio.Event().wait()
