"""Drives the site of a real `battleship run`. Run as `python -m benchmarks.web`; needs Linux."""

import asyncio
import gc
import gzip
import os
import re
import resource
import shutil
import subprocess
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.running import scratch_file
from benchmarks.seeding import FIRST_PLAYER, seed_past_games
from benchmarks.traffic import drive, newcomers
from benchmarks.web_traffic import Game, Page, Served, cpu_s, in_batches, new_client, percentiles, running, signed_in
from bot.web.core.files import files_folder
from tests.loopback.member import Member
from tests.web.support import Client, secret_in

PLAYERS, SHOTS_EACH, ROUNDS = 50, 16, 7  # No game ends within 16 shots.
PLAYING_S, THINKING_S = 30, 5
SPECTATORS, SHOTS_WATCHED = 1000, 30
PARTIES, PARTY_SIZE, PARTY_ROUNDS, PICKING_S = 100, 8, 4, 15
PEER_PACKAGES = "boardgame.io@0.50.2", "node-persist@3"


@dataclass
class Options:
    duels: int = 500
    by_request: bool = False


options = Options()


async def first_load() -> None:
    """Every file and the first two answers, with their headers, in the language with the longest words."""
    async with running() as [(bot, stranger)]:
        client = await signed_in(Member(bot.discord, locale="ru"), stranger)
        for page, answer in (("", "api/home"), ("game/1", "api/form")):
            index = await (await client.send("GET", page)).text()
            files = set(re.findall(r'"(static/[^"]+(?<!png))"', index)) | {f"{files_folder()}/hit.svg", "manifest.json"}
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
        for cell in Random(page.game["id"]).sample(range(100), SHOTS_EACH):
            await page.fire(cell, by_request=options.by_request)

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
        await _duels("With a board in Discord", served, options.duels, _challenge_in_discord)


async def pages_alone() -> None:
    async with running() as served:
        await _duels("With no board in Discord", served, options.duels, _challenge_by_link)


async def peer() -> None:
    """The traffic of `pages_alone` on boardgame.io, which it installs from npm."""
    with TemporaryDirectory() as folder:
        script = shutil.copy(Path(__file__).with_name("peer_duels.cjs"), folder)
        install = ["npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--prefix", folder, *PEER_PACKAGES]
        for command in (install, ["node", script, str(options.duels), str(PLAYING_S)]):
            await asyncio.to_thread(subprocess.run, command, cwd=folder, check=True)


async def many_pages() -> None:
    async with running() as served:
        await _duels("With a board in Discord", served, 3 * options.duels, _challenge_in_discord)


async def two_processes() -> None:
    if url := os.environ.get("TEST_POSTGRES_URL"):
        async with running(2, DATABASE_URL=url) as served:
            await _duels("Two processes, PostgreSQL", served, options.duels, _challenge_in_discord)
    else:
        print("PostgreSQL skipped: run this under python -m tests.postgres")


async def _challenge_in_discord(members: list[Member], clients: list[Client]) -> str:
    await members[0].slash("duel", opponent=members[1])
    game_id: str = (await clients[0].get("inbox"))["games"][0]["id"]
    await clients[1].post(f"games/{game_id}/accept")
    return game_id


async def _challenge_by_link(_members: list[Member], clients: list[Client]) -> str:
    game_id: str = (await clients[0].post("duels"))["id"]
    link = (await clients[0].post(f"games/{game_id}/invite"))["link"]
    await clients[1].post(f"invitations/{secret_in(link)}")
    return game_id


async def _duels(
    name: str, served: Served, duel_count: int, challenge: Callable[[list[Member], list[Client]], Awaitable[str]]
) -> None:
    """A duel's two pages are on different processes, if there are two."""
    discord, delays_s = served[0][0].discord, []

    async def open_duel() -> list[Page]:
        challenger = Member(discord).elsewhere()
        members = [challenger, Member(discord, channel=challenger.channel)]
        clients = [await signed_in(member, served[-seat][1]) for seat, member in enumerate(members)]
        return await _begin(stack, clients, await challenge(members, clients))

    async def play(pair: list[Page], ends_at: float) -> None:
        rng = Random(pair[0].game["id"])
        for number in count():
            thinking_s = rng.uniform(0, 2 * THINKING_S)
            if time.monotonic() + thinking_s > ends_at:
                return
            await asyncio.sleep(thinking_s)
            delays_s.extend(await _timed_shot(pair[number % 2], number, [pair[1 - number % 2]]))

    async with AsyncExitStack() as stack:
        await open_duel()  # Whatever the first one loads is no part of a page's memory.
        empty_mb = sum(bot.rss_mb for bot, _ in served)
        duels = await in_batches(open_duel, duel_count)
        before, ends_at = cpu_s(served), time.monotonic() + PLAYING_S
        async with asyncio.timeout(PLAYING_S + 60):
            await asyncio.gather(*(play(pair, ends_at) for pair in duels))
        cpu_ms = 1000 * (cpu_s(served) - before) / len(delays_s)
        full_mb = sum(bot.rss_mb for bot, _ in served)
    page_count = 2 * duel_count
    memory = f"{full_mb:.0f} MB, {1000 * (full_mb - empty_mb) / page_count:.0f} more for each 1,000 pages"
    print(f"{name}, {page_count:,} pages: {percentiles(delays_s)}, {cpu_ms:.2f} ms of CPU a shot, {memory}")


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

    _, *delays_s = await asyncio.gather(shooter.fire(cell, by_request=options.by_request), *map(delay, watchers))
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


USUAL = first_load, shot, pages_alone, pages, many_pages, two_processes, spectators, parties, history
SCENARIOS = {scenario.__name__: scenario for scenario in (*USUAL, peer)}


def main(
    scenarios: Annotated[
        list[str] | None, typer.Argument(help=f"{', '.join(SCENARIOS)}. Default: all but peer")
    ] = None,
    duels: Annotated[int, typer.Option(min=10, help="many_pages plays three times as many")] = options.duels,
    by_request: Annotated[bool, typer.Option(help="Post each shot, as a page does without its socket")] = False,
) -> None:
    if unknown := set(scenarios or ()) - set(SCENARIOS):
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(SCENARIOS)}")
    options.duels, options.by_request = duels, by_request
    gc.disable()  # This program's own pauses would count as the site's.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # Each page is two connections.
    for name in scenarios or [scenario.__name__ for scenario in USUAL]:
        asyncio.run(SCENARIOS[name]())
        gc.collect()


if __name__ == "__main__":
    typer.run(main)
