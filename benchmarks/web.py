"""Drives the site of a real `battleship run`. Run as `python -m benchmarks.web`; needs Linux."""

import asyncio
import gc
import gzip
import os
import re
import resource
import subprocess
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median
from typing import Annotated

import typer

from benchmarks.running import scratch_file
from benchmarks.seeding import FIRST_PLAYER, seed_past_games
from benchmarks.traffic import drive, newcomers
from benchmarks.web_traffic import Game, Page, Served, cpu_s, in_batches, new_client, percentiles, running, signed_in
from tests.loopback.member import Member
from tests.web.support import Client

PLAYERS, SHOTS_EACH, ROUNDS = 50, 16, 7  # No game ends within 16 shots.
SHOTS_A_DUEL, THINKING_S = 6, 5
SPECTATORS, SHOTS_WATCHED = 1000, 30
PARTIES, PARTY_SIZE, PARTY_ROUNDS, PICKING_S = 100, 8, 4, 15
IN_THE_LAST_RELEASE = "first_load", "shot", "pages", "two_processes"


async def first_load() -> None:
    """Every file and the first two answers, with their headers, in the language with the longest words."""
    async with running() as [(bot, stranger)]:
        client = await signed_in(Member(bot.discord, locale="ru"), stranger)
        for page, answer in (("", "api/home"), ("game/1", "api/form")):
            index = await (await client.send("GET", page)).text()
            files = set(re.findall(r'"(static/[^"]+(?<!png))"', index)) | {"static/hit.svg", "manifest.json"}
            answers = [await client.send("GET", path) for path in (page, *files, "api/session", answer)]
            headers = sum(len(name) + len(value) + 4 for each in answers for name, value in each.raw_headers)
            sent = headers + sum([each.content_length or len(gzip.compress(await each.read())) for each in answers])
            print(f"First load of /{page}: {sent / 1000:.0f} kB in {len(answers)} requests")


async def shot() -> None:
    """Both kinds of player fire flat out at the normal computer, in turns, in one process."""

    async def open_game() -> Page:
        client = await signed_in(Member(bot.discord), stranger)
        return await Page.open(stack, client, (await client.post("games"))["id"])

    async def play(page: Page) -> None:
        game = page.game
        for cell in Random(game["id"]).sample(range(100), SHOTS_EACH):
            game = await page.client.fire(game, cell)

    web_ms, fire_ms = [], []
    async with running() as served:
        ((bot, stranger),) = served
        for _ in range(ROUNDS):
            typed = await drive(bot, newcomers(bot.discord, PLAYERS), PLAYERS * SHOTS_EACH, at_once=PLAYERS)
            fire_ms.append(typed.cpu_ms)
            async with AsyncExitStack() as stack:
                opened, before = await in_batches(open_game, PLAYERS), cpu_s(served)
                await asyncio.gather(*map(play, opened))
                web_ms.append(1000 * (cpu_s(served) - before) / (PLAYERS * SHOTS_EACH))
    web, fire = median(web_ms), median(fire_ms)
    print(f"CPU per shot: {web:.2f} ms on the page, {fire:.2f} ms for /fire ({web / fire:.2f}×)")


async def pages() -> None:
    async with running() as served:
        await _duels("One process, SQLite", served, 500)


async def many_pages() -> None:
    for duels in (1000, 1500):
        async with running() as served:
            await _duels("One process, SQLite", served, duels)


async def two_processes() -> None:
    if url := os.environ.get("TEST_POSTGRES_URL"):
        async with running(2, DATABASE_URL=url) as served:
            await _duels("Two processes, PostgreSQL", served, 500)
    else:
        print("PostgreSQL skipped: run this under python -m tests.postgres")


async def _duels(name: str, served: Served, count: int) -> None:
    """A duel's two pages are on different processes, if there are two. Its board in Discord is kept up too."""
    discord, delays_s = served[0][0].discord, []

    async def open_duel() -> list[Page]:
        challenger = Member(discord).elsewhere()
        members = challenger, Member(discord, channel=challenger.channel)
        await challenger.slash("duel", opponent=members[1])
        clients = [await signed_in(member, served[-seat][1]) for seat, member in enumerate(members)]
        game_id = (await clients[0].get("inbox"))["games"][0]["id"]
        await clients[1].post(f"games/{game_id}/accept")
        return await _begin(stack, clients, game_id)

    async def play(pair: list[Page]) -> None:
        rng = Random(pair[0].game["id"])
        for number in range(SHOTS_A_DUEL):
            await asyncio.sleep(rng.uniform(0, 2 * THINKING_S))
            delays_s.extend(await _timed_shot(pair[number % 2], number, [pair[1 - number % 2]]))

    async with AsyncExitStack() as stack:
        duels, before = await in_batches(open_duel, count), cpu_s(served)
        async with asyncio.timeout(SHOTS_A_DUEL * 2 * THINKING_S + 60):
            await asyncio.gather(*map(play, duels))
        cpu_ms = 1000 * (cpu_s(served) - before) / len(delays_s)
        memory = " + ".join(f"{bot.rss_mb:.0f}" for bot, _ in served)
    print(f"{name}, {2 * count:,} pages: {percentiles(delays_s)}, {cpu_ms:.1f} ms of CPU a shot, {memory} MB")


async def _begin(stack: AsyncExitStack, clients: list[Client], game_id: str) -> list[Page]:
    """Whoever fires first comes first."""
    for client in clients:
        await client.post(f"games/{game_id}/ready")
    pair = [await Page.open(stack, client, game_id) for client in clients]
    return sorted(pair, key=lambda page: not page.game["yourTurn"])


async def _timed_shot(shooter: Page, cell: int, watchers: list[Page]) -> list[float]:
    """From sending it until each of `watchers` has the new board."""
    await shooter.until(lambda game: game["yourTurn"])
    game, began = shooter.game, time.monotonic()

    async def delay(page: Page) -> float:
        await page.until(lambda shown: int(shown["stamp"]) > int(game["stamp"]))
        return time.monotonic() - began

    _, *delays_s = await asyncio.gather(shooter.client.fire(game, cell), *map(delay, watchers))
    return delays_s


async def spectators() -> None:
    """Of one lobby game, with a shot a second."""
    async with running(WEB_ACCESS="open") as [(bot, stranger)], AsyncExitStack() as stack:
        clients = [await signed_in(Member(bot.discord), stranger) for _ in range(2)]
        await clients[0].post("lobby/wait")
        game_id = (await clients[1].post("lobby/search"))["id"]
        pair, watching, delays_s = await _begin(stack, clients, game_id), [], []
        for _ in range(SPECTATORS):
            watching.append(await Page.open(stack, new_client(stranger.address, stranger.http), game_id))
        for number in range(SHOTS_WATCHED):
            await asyncio.sleep(1)
            delays_s += await _timed_shot(pair[number % 2], number, watching)
    print(f"{SPECTATORS:,} spectators of one game: {percentiles(delays_s)}")


async def parties() -> None:
    """From the sending of a round's last pick until each page has its result. Each party has its message in Discord."""

    async def open_party() -> list[Page]:
        host = Member(bot.discord).elsewhere()
        message, members = (await host.slash("party", round="60s")).original, [host]
        for _ in range(PARTY_SIZE - 1):
            members.append(Member(bot.discord, channel=host.channel))
            await members[-1].press(message, "Join")
        clients = [await signed_in(member, stranger) for member in members]
        party_id = (await clients[0].get("inbox"))["games"][0]["id"]
        return [await Page.open(stack, client, party_id) for client in clients]

    async def pick(page: Page, rng: Random, sent_at: list[float]) -> float:
        party: Game = page.game
        taken = {
            cell for cells in (*party["sea"]["hits"], *party["sea"]["ships"], party["sea"]["misses"]) for cell in cells
        }
        await asyncio.sleep(rng.uniform(0, PICKING_S))
        sent_at.append(time.monotonic())
        body = {"round": party["round"], "cell": rng.choice(sorted(set(range(100)) - taken))}
        picking = asyncio.create_task(page.client.post(f"parties/{party['id']}/pick", **body))
        await page.until(lambda shown: shown["round"] > party["round"])
        shown_at = time.monotonic()
        await picking
        return shown_at

    async def play(seats: list[Page]) -> None:
        rng = Random(seats[0].game["id"])
        await asyncio.sleep(rng.uniform(0, PICKING_S))
        await seats[0].client.post(f"parties/{seats[0].game['id']}/start")
        await asyncio.gather(*(page.until(lambda shown: shown["status"] == "live") for page in seats))
        for _ in range(PARTY_ROUNDS):
            sent_at: list[float] = []
            shown_at = await asyncio.gather(*(pick(page, rng, sent_at) for page in seats))
            delays_s.extend(each - max(sent_at) for each in shown_at)

    delays_s: list[float] = []
    async with running() as [(bot, stranger)], AsyncExitStack() as stack:
        await asyncio.gather(*map(play, await in_batches(open_party, PARTIES)))
    print(f"{PARTIES} parties of {PARTY_SIZE}: {percentiles(delays_s)}")


async def history() -> None:
    """For a player with 10,000 games. The last page, and a filter that finds nothing, have the most to skip."""
    with scratch_file() as file:
        await seed_past_games(file, 10_000, players=1)
        async with running(DATABASE_URL=f"sqlite:///{file}") as [(bot, stranger)]:
            client = await signed_in(Member(bot.discord, id=str(FIRST_PLAYER)), stranger)
            for query in ("page=1", "page=500", "page=1000", "sort=won", "sort=duel"):
                times_ms = []
                for _ in range(20):
                    began = time.monotonic()
                    found = await client.get(f"profiles/me/games?{query}")
                    times_ms.append(1000 * (time.monotonic() - began))
                print(f"{query}, {len(found['games'])} games: {median(times_ms):.0f} ms, at most {max(times_ms):.0f}")


SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (first_load, shot, pages, many_pages, two_processes, spectators, parties, history)
}


def main(
    scenarios: Annotated[list[str] | None, typer.Argument(help=f"Default: {' '.join(SCENARIOS)}")] = None,
    beside: Annotated[Path | None, typer.Option(help="A checkout of the last release, with its .venv")] = None,
) -> None:
    if unknown := set(scenarios or ()) - set(SCENARIOS):
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(SCENARIOS)}")
    gc.disable()  # This program's own pauses would count as the site's.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # Each page is two connections.
    for name in scenarios or SCENARIOS:
        if beside and name in IN_THE_LAST_RELEASE:
            print("The last release: ", end="", flush=True)
            subprocess.run([beside / ".venv/bin/python", "-m", "benchmarks.web", name], cwd=beside, check=True)
        asyncio.run(SCENARIOS[name]())
        gc.collect()


if __name__ == "__main__":
    typer.run(main)
