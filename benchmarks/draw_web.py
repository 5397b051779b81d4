"""Draws every screen of the site. Run as `python -m benchmarks.draw_web FOLDER`; needs Chromium."""

import asyncio
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.service.service import open_service
from tests.support.games import ANN
from tests.web.browser import DESKTOP, PHONE, chromium
from tests.web.support import served
from tests.web.test_languages import screens
from tests.web.tour import tour

DEVICES = {"phone": PHONE | {"device_scale_factor": 2}, "desktop": DESKTOP}
LOOKS = [f"{device}-{scheme}" for device in DEVICES for scheme in ("dark", "light")]


async def draw(folder: Path, look: str, language: str | None) -> None:
    """A game from start to end, or with `language` every page."""
    device, scheme = look.split("-")
    with TemporaryDirectory() as scratch:
        async with (
            open_service(f"sqlite:///{scratch}/games.db", Random(4)) as service,
            served(service),
            chromium() as browser,
        ):
            page = await browser.new_page(**DEVICES[device], color_scheme=scheme, reduced_motion="reduce")
            page.on("pageerror", lambda error: print(error.stack))
            if language:
                await page.goto(await service.sign_in.new_link(ANN._replace(locale=language)))
                await page.wait_for_selector(".home")
            async for screen in screens(service, page) if language else tour(page, service):
                await page.screenshot(
                    path=folder / f"{look}-{language or 'tour'}-{screen}.png", full_page=bool(language)
                )


def main(
    folder: Path,
    looks: Annotated[list[str] | None, typer.Argument(help=" ".join(LOOKS))] = None,
    language: Annotated[str | None, typer.Option(help="Draw every page in this language")] = None,
) -> None:
    for look in looks or LOOKS:
        asyncio.run(draw(folder, look, language))


if __name__ == "__main__":
    typer.run(main)
