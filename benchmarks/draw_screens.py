"""Screenshots of the bot's messages at phone width, each with the height of its playing part.

Run as `python -m benchmarks.draw_screens FOLDER [SCREEN ...]`. See phone.py for what it needs.
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random

from benchmarks.phone import phone_of, simulated_server
from bot.ai.party.picks import casual_pick
from tests.bots.support import play_boards
from tests.lobby.support import recorded
from tests.party.support import play_out
from tests.support.chat import Person, Seen, Server
from tests.support.games import run_due

Screens = AsyncIterator[tuple[str, Seen]]


async def fire_some(person: Person, misses: int, hits: int) -> Seen:
    for cell in Random(1).sample(await person.water(), misses) + (await person.ships())[:hits]:
        seen = await person.fire(cell)
    return seen


async def against_the_computer(ann: Person) -> Screens:
    yield "start", (board := await ann.slash("start"))
    yield "editor", await ann.press(board, "Place")
    yield "editor-row", await ann.press(board, "C")
    yield "place", await ann.slash("place")
    yield "game", (board := await fire_some(ann, 9, 5))
    yield "columns", await ann.press(board, "C")
    yield "emoji", await ann.press(await ann.press(board, "Back"), "Style")
    yield "picture", await ann.press(board, "Style")
    yield "hint", await ann.press(await ann.press(board, "Style"), "Hint")
    yield "over-a-live-game", await ann.slash("start")
    yield "end", await ann.sink_everything()
    yield "review", await ann.slash("review")


async def other_boards(ann: Person) -> Screens:
    yield "too-small", (offer := await ann.slash("start", rows=4, cols=4))
    yield "small", await ann.press(offer, offer.buttons[0])
    await ann.slash("exit")
    await ann.slash("start", rows=5, cols=5, opponent="solo")
    yield "five", await ann.fire("B2")
    await ann.slash("exit")
    await ann.slash("start", turns="salvo")
    yield "salvo", (board := await ann.fire(" ".join((await ann.ships())[:2] + (await ann.water())[:3])))
    yield "aiming", await ann.tap(await ann.tap(board, "J1"), "I2")
    for style in ("emoji", "picture"):
        yield f"aiming-{style}", await ann.press(board, "Style")
    await ann.slash("exit")
    yield "editor-picture", (editor := await ann.press(await ann.slash("start"), "Place"))
    await ann.press(await ann.press(editor, "Done"), "Style")
    await ann.slash("exit")
    yield "wide", await ann.slash("start", rows=8, cols=16)
    await ann.slash("exit")


async def a_duel(ann: Person, bob: Person) -> Screens:
    yield "challenge", (board := await ann.slash("duel"))
    yield "placing", await bob.press(board, "Accept")
    yield "my-fleet", await ann.press(board, "My fleet")
    for person in (ann, bob):
        await person.press(board, "Ready")
    yield "duel-start", board
    for turn in range(13):
        person = (ann, bob)[(await ann.server.service.games.likeliest_here(ann.actor)).turn]
        await person.tap(board, Random(turn).choice(await (person.water() if turn % 5 else person.ships())))
    yield "duel", board
    yield "games", await ann.slash("games")
    if (await ann.server.service.games.likeliest_here(ann.actor)).awaits(0):
        await ann.tap(board, (await ann.water())[0])
    await ann.slash("daily")
    await bob.tap(board, (await bob.water())[0])
    yield "which-game", await ann.fire("C7")
    yield "duel-end", await bob.resign()


async def the_lobby(ann: Person, bob: Person) -> Screens:
    yield "play", (home := await ann.slash("play"))
    await recorded(bob.server.service, bob.actor)
    yield "waiting", (waiting := await ann.press(home, "Wait for a live rival"))
    yield "found", await ann.press(waiting, "Play a recording")
    yield "recording", await fire_some(ann, 4, 3)
    yield "play-waiting", await ann.slash("play")
    yield "recording-result", await ann.resign()


async def a_party(name: str, people: list[Person]) -> Screens:
    host, *others = people
    service, rng = host.server.service, Random(2)
    message = await host.slash("party")
    for person in others:
        await person.press(message, "Join")
    await run_due(service)
    yield f"{name}-gathering", message
    board = (await host.press(message, "Start")).aside
    (party,) = await service.parties.unfinished(host.actor)
    for person in people * 5 + others[1:]:
        view = await service.parties.own(person.actor, party.id)
        await service.parties.pick(person.actor, party.id, casual_pick(view, rng))
    await host.server.env.advance_time(2)
    await run_due(service)
    yield name, message
    yield f"{name}-board", board
    await play_out(service, party.id, [person.actor for person in people])
    await host.server.env.advance_time(2)
    await run_due(service)
    yield f"{name}-end", message


async def a_bot(ann: Person) -> Screens:
    service = ann.server.service
    for owner, name, guesses in ((None, "Parity Pete", 52), (ann.actor, "The Heat Map of Doom", 46)):
        bot, _token = await service.bots.create(owner, name)
        await play_boards(service, bot, [guesses + board % 9 for board in range(200)])
    yield "computer-or-bot", (screen := await ann.press(await ann.slash("play"), "The computer"))
    yield "bots", await ann.press(screen, "Bots")
    yield "bot-duel", await ann.press(screen, "Parity Pete [bot]")
    yield "bot-duel-end", await fire_some(ann, 20, 17)
    yield "export", await ann.press(await ann.slash("settings"), "My games as a file")


async def the_rest(ann: Person) -> Screens:
    yield "daily", await ann.slash("daily")
    yield "give-up", await ann.slash("exit")
    yield "daily-end", (end := await fire_some(ann, 22, 17))
    yield "share", await ann.press(end, "Share")
    for command in ("leaderboard", "stats", "settings", "forget-me"):
        yield command, await ann.slash(command)
    yield "help", (page := await ann.slash("help"))
    yield "help-topic", await ann.press(page, "More games")


async def draw(server: Server, folder: Path, wanted: list[str]) -> None:
    ann, bob = server.join("Ann", admin=True), server.join("Bob")
    friends = [server.join(name) for name in ("Cleo", "Dev", "Emi")]
    crowd = [server.join(f"Admiral of the Northern Fleet {number}") for number in range(11)]
    tours = [against_the_computer(ann), other_boards(ann), a_duel(ann, bob), the_lobby(ann, bob)]
    tours += [a_party("party", [ann, bob, *friends]), a_party("crowd", [ann, *crowd])]
    tours += [a_bot(ann), the_rest(ann)]
    async with phone_of(server, ann.member) as phone:
        for screens in tours:
            async for name, seen in screens:
                if name in wanted or not wanted:
                    height = await phone.shoot(seen, folder / f"{name}.png")
                    print(f"{name}: {height} px" if height else name, flush=True)


async def main(folder: Path, wanted: list[str]) -> None:
    async with simulated_server() as server:
        await draw(server, folder, wanted)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
