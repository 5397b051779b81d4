"""How tall the first board of each kind of game is on a phone, on a host that has a site.

Run as `python -m benchmarks.first_boards FOLDER`, which gets the screenshots. See phone.py for what it needs.
"""

import asyncio
import sys
from pathlib import Path

from PIL import Image

from benchmarks.draw_screens import Screens
from benchmarks.draw_tournaments import fill, wait
from benchmarks.phone import WRITTEN_HEIGHT, phone_of, simulated_server
from tests.lobby.support import recorded
from tests.support.chat import Person
from tests.tournaments.test_chat import posted


async def first_boards(ann: Person, bob: Person) -> Screens:
    yield "computer", await ann.slash("start")
    await ann.slash("exit")
    yield "lobby-computer", await ann.press(await ann.slash("play"), "Find an opponent")
    await ann.server.service.games.resign(ann.actor)
    await recorded(bob.server.service, bob.actor)
    yield "recording", await ann.press(await ann.slash("play"), "Find an opponent")
    yield "daily", await ann.slash("daily")
    await ann.slash("tournament create", name="Harbour League", format="league")
    message = posted(ann.server)[-1]
    await fill(ann, 4)
    await ann.slash("tournament start")
    await wait(ann.server)
    yield "league", await ann.press(message, "Play")


async def main(folder: Path) -> None:
    async with simulated_server() as server:
        server.service.sign_in.web_url = "https://play.example/"
        ann, bob = server.join("Ann", admin=True), server.join("Bob")
        async with phone_of(server, ann.member) as phone:
            async for name, seen in first_boards(ann, bob):
                path = folder / f"{name}.png"
                written = await phone.shoot(seen, path, WRITTEN_HEIGHT)
                with Image.open(path) as whole:
                    print(f"{name}: {whole.height} px, and {written} px without Discord's heading", flush=True)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
