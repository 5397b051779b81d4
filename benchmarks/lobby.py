"""How soon a search meets a person on a quiet host, and how fast it is on a crowded one.

Run as `python -m benchmarks.lobby`. It drives the real service on SQLite, with a clock that it moves.
"""

import asyncio
import time
from random import Random
from statistics import mean, median

from benchmarks.running import scratch_file
from bot.service.core.actor import NO_CHANNEL, Actor
from bot.service.lobby.searching import Waiting
from bot.service.service import Service, open_service
from tests.lobby.support import hunt
from tests.support.games import Clock, run_due

PLAYERS_A_DAY, DAYS, REGULARS = 20, 14, 60
ANSWERS_S = 4 * 3600  # The mean time until a player fires in a game that their offer has begun.
NEVER_ANSWERS = 0.1
OFFERS, SEARCHES = 10_000, 200


def player(number: int) -> Actor:
    return Actor(10_000 + number, f"Player {number}", NO_CHANNEL)


async def share_paired_at_once(stays_open: float, seed: int) -> float:
    """Players arrive at random, each searches once, and after each sitting they may press Stay open."""
    rng, clock, paired = Random(seed), Clock(), []
    began, arrivals = clock.now, range(PLAYERS_A_DAY * DAYS)
    agenda = [(began + rng.uniform(0, DAYS * 86_400), player(rng.randrange(REGULARS)), None) for _ in arrivals]

    async def sit(service: Service, actor: Actor, game_id: int) -> None:
        if (await service.store.load(game_id)).may_fire((await service.games.read(actor, game_id)).view.seat):
            await hunt(service, actor, game_id, misses=rng.randrange(3))
        if rng.random() < stays_open:
            await service.lobby.stay_open(actor)

    with scratch_file() as file:
        async with open_service(f"sqlite:///{file}", rng, clock) as service:
            while agenda:
                agenda.sort(key=lambda entry: -entry[0])
                clock.now, actor, game_id = agenda.pop()
                await run_due(service)
                if game_id is None:
                    found = await service.lobby.search(actor)
                    paired.append(not isinstance(found, Waiting))
                    if isinstance(found, Waiting):
                        continue
                    game_id, offerer = found.view.id, found.view.seats[1 - found.view.seat].player_id
                    if found.view.seat and rng.random() >= NEVER_ANSWERS:
                        agenda.append(
                            (clock.now + 150 + rng.expovariate(1 / ANSWERS_S), player(offerer - 10_000), game_id)
                        )
                    if not found.view.at_own_pace:  # The offerer is taken to have gone, so it waits for them in vain.
                        paired[-1] = False
                        agenda.append((clock.now + 61, actor, game_id))
                        continue
                await sit(service, actor, game_id)
    return mean(paired)


async def search_times_ms() -> list[float]:
    clock, times_ms = Clock(), []
    with scratch_file() as file:
        async with open_service(f"sqlite:///{file}", Random(1), clock) as service:
            for first in range(0, OFFERS + SEARCHES, 100):
                await asyncio.gather(*(service.lobby.stay_open(player(first + each)) for each in range(100)))
                clock.advance(600)
            for number in range(SEARCHES):
                began = time.perf_counter()
                assert not isinstance(await service.lobby.search(player(2 * OFFERS + number)), Waiting)
                times_ms.append(1000 * (time.perf_counter() - began))
    return times_ms


async def main() -> None:
    times_ms = await search_times_ms()
    print(f"A search among {OFFERS:,} offers: {median(times_ms):.0f} ms, at most {max(times_ms):.0f}")
    for stays_open in (0, 0.25, 0.5, 0.75):
        shares = [await share_paired_at_once(stays_open, seed) for seed in range(3)]
        print(f"{stays_open:.0%} stay open: {mean(shares):.0%} paired at once ({min(shares):.0%}–{max(shares):.0%})")


if __name__ == "__main__":
    asyncio.run(main())
