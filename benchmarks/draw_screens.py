"""Screenshots of the bot's messages at phone width, drawn by simcord's imitation of Discord.

Run as `python -m benchmarks.draw_screens FOLDER`. Needs `pip install "simcord[screenshot]"` and Chromium on PATH.
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord
from playwright.async_api import BrowserType

from bot.chat.client import BattleshipClient
from bot.service.service import open_service
from tests.chat.server import Person, Seen, Server

PHONE = {"width": 390, "height": 1300}


async def play(server: Server, folder: Path) -> None:
    async def shoot(name: str, seen: Seen, viewer: Person) -> None:
        async with server.env.preview(server.channel, viewers=[viewer.member], display="fixed", **PHONE) as preview:
            await preview.screenshot(folder / f"{name}.png", target=seen.message, allow_incomplete=True)

    async def fire_some(person: Person, misses: int, hits: int) -> Seen:
        for cell in Random(1).sample(await person.water(), misses) + (await person.ships())[:hits]:
            seen = await person.fire(cell)
        return seen

    ann, bob = server.join("Ann", admin=True), server.join("Bob")
    await shoot("start", await ann.slash("start"), ann)
    await shoot("game", board := await fire_some(ann, 9, 5), ann)
    await shoot("columns", await ann.press(board, "C 3"), ann)
    await shoot("tapped", await ann.press(board, board.buttons[0]), ann)
    await shoot("hint", await ann.slash("hint"), ann)
    await shoot("over-a-live-game", await ann.slash("start"), ann)
    await shoot("games", await ann.slash("games"), ann)
    await shoot("end", await ann.sink_everything(), ann)
    await shoot("review", await ann.slash("review"), ann)
    await shoot("challenge", board := await ann.slash("duel", opponent=bob), bob)
    await shoot("placing", await bob.press(board, "Accept"), bob)
    await shoot("my-fleet", await bob.slash("place"), bob)
    for person in (ann, bob):
        await person.press(board, "Ready")
    for turn in range(13):
        person = (ann, bob)[(await server.service.games.peek(ann.actor)).turn]
        cell = Random(turn).choice(await (person.water() if turn % 3 else person.ships()))
        await person.press(await person.press(board, f"{cell[0]} {ord(cell[0]) - 64}"), cell[1:])
    await shoot("duel", board, ann)
    await shoot("duel-end", await bob.slash("exit"), ann)
    await ann.slash("daily")
    await shoot("daily", end := await fire_some(ann, 22, 17), ann)
    await shoot("share", await ann.press(end, "Share"), bob)
    for command in ("leaderboard", "stats", "help", "forget-me"):
        await shoot(command, await ann.slash(command), ann)
    await shoot("wide", await bob.slash("start", rows=8, cols=16), bob)
    await ann.slash("settings", style="picture")
    await ann.slash("start")
    await shoot("picture", await fire_some(ann, 9, 5), ann)


async def main(folder: Path) -> None:
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with TemporaryDirectory() as scratch:
        async with (
            open_service(f"sqlite:///{scratch}/games.db", Random(4), lambda: env.now().timestamp()) as service,
            simcord.run(BattleshipClient(service, shard_count=1), settle_timeout=30) as env,
        ):
            await play(Server(env, service), folder)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
