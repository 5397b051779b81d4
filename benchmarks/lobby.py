"""Whether every search ends in a result, whether recordings are fair rivals, and how fast a search is among many.

Run as `python -m benchmarks.lobby`, or name some of its parts: `sittings`, `equals`, `levels`, `searches`.
"""

import asyncio
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple

from benchmarks.running import scratch_file
from bot.ai.opponents.levels import choose_volley
from bot.game.board.rules import STANDARD, Opponent
from bot.game.lobby.recordings import RECORDING_LIFE_S, best_recording
from bot.game.match.recorded import (
    LEVEL_RATINGS,
    RECORDED_SEAT,
    Hunt,
    can_be_played_against,
    duel_against,
    hunt_of,
    level_nearest,
)
from bot.game.match.states import Computer, Person, Status
from bot.game.parsing.coordinates import cell_name
from bot.game.placing.placement import random_layout
from bot.game.standings.rating import NEWCOMER, after_recorded_duel
from bot.game.training.puzzles import Rating
from bot.service.core.actor import Actor
from bot.service.core.periods import DAY_S
from bot.service.core.views import NO_CHANNEL, HostedView
from bot.service.play.computer_play import finish_hunt
from bot.service.service import Service, open_service
from tests.support.games import Clock, run_due
from tests.tournaments.support import targets

DUELS, DUELS_A_DAY, CLUB, LATEST = 3000, 20, 20, 300
RECORDINGS, OWNERS, MET, SEARCHES = 100_000, 5000, 1000, 100


def player(number: int) -> Actor:
    return Actor(10_000 + number, f"Player {number}", NO_CHANNEL)


async def one_sitting(service: Service, actor: Actor, rng: Random) -> HostedView:
    """Searches, and fires like `normal` for as long as the duel lets them."""
    view = (await service.lobby.search(actor)).view
    while view.status is Status.LIVE:
        (cell,) = choose_volley(Opponent.NORMAL, view.target.chart, 1, rng)
        view = (await service.games.fire(actor, cell_name(STANDARD, cell), view.id)).view
    return view


async def sittings() -> None:
    """The real service. Nobody waits, stays or comes back for a duel."""
    for searches_a_day, days, regulars in ((20, 5, 60), (2, 30, 6)):
        rng, clock = Random(1), Clock()
        began, results, against_a_person = clock.now, [], []
        arrivals = sorted((day + rng.random()) * DAY_S for day in range(days) for _ in range(searches_a_day))
        with scratch_file() as file:
            async with open_service(f"sqlite:///{file}", rng, clock) as service:
                for arrival in arrivals:
                    clock.now = began + arrival
                    await run_due(service)
                    view = await one_sitting(service, player(rng.randrange(regulars)), rng)
                    results.append(view.winner is not None)
                    if arrival >= DAY_S:
                        against_a_person.append(view.seats[RECORDED_SEAT].recording is not None)
        print(
            f"{searches_a_day} searches a day: {sum(results)} of {len(results)} end in a result. From the second day,",
            f"{sum(against_a_person)} of {len(against_a_person)} are against a person's play",
        )


class Recording(NamedTuple):
    number: int
    owner_id: int
    rating: int
    recorded_at: int
    hunt: Hunt
    by_guest: bool = False


@dataclass
class Member:
    id: int
    level: Opponent
    rating: Rating
    met: set[int] = field(default_factory=set)
    rivals: list[tuple[int, int]] = field(default_factory=list)  # When, and who.


def duel(member: Member, pool: list[Recording], now: int, rng: Random) -> bool | None:
    """The rules without the service. Whether the member won, or None if they met the computer."""
    rating = round(member.rating.points)
    unmet = (each for each in pool[-LATEST:] if each.owner_id != member.id and each.number not in member.met)
    rival = best_recording(rating, unmet, [who for at, who in member.rivals if at >= now - DAY_S], now)
    hunt = rival.hunt if rival else Hunt(STANDARD, random_layout(STANDARD, rng))
    whole = finish_hunt(hunt, level_nearest(rival.rating if rival else rating), rng)
    target, first = random_layout(STANDARD, rng), rng.randrange(2)
    match = duel_against(0, Person(member.id, ""), Computer(), whole, target, first, now)
    while not match.status.is_over:
        match = match.fire(0, choose_volley(member.level, match.chart_of(0), 1, rng), now)
    if can_be_played_against(match, 0):
        pool.append(Recording(len(pool), member.id, rating, now, hunt_of(match, 0)))
    if rival is None:
        return None
    member.met.add(rival.number)
    member.rivals.append((now, rival.owner_id))
    member.rating = after_recorded_duel(member.rating, rival.rating, won=match.winner == 0)
    return match.winner == 0


def season(levels: Sequence[Opponent], start: Rating = NEWCOMER) -> None:
    rng, wins = Random(1), []
    pool: list[Recording] = []
    club = [Member(number, levels[number % len(levels)], start) for number in range(CLUB)]
    for number in range(1, DUELS + 1):
        if (won := duel(rng.choice(club), pool, number * DAY_S // DUELS_A_DAY, rng)) is not None:
            wins.append(won)
        if number % (DUELS // 3) == 0:
            ratings = {level: mean(each.rating.points for each in club if each.level is level) for level in levels}
            by_level = ", ".join(f"{level} {rating:.0f}" for level, rating in ratings.items())
            print(f"After {number:,} duels: {by_level}; mean {mean(ratings.values()):.0f}; won {mean(wins):.1%}")


async def equals() -> None:
    season([Opponent.NORMAL])
    season([Opponent.HARD], NEWCOMER._replace(points=LEVEL_RATINGS[Opponent.HARD]))
    season([Opponent.HARD])  # Underrated, so a weaker computer finishes their recordings.


async def levels() -> None:
    season(list(LEVEL_RATINGS))


async def shortest_recording(service: Service, actor: Actor) -> int:
    """It leaves the computer the most to finish. Returns its game's id."""
    game_id = (await service.lobby.search(actor)).view.id
    water, _ = targets(await service.store.load(game_id), 0)
    for cell in water[: STANDARD.fleet.cells]:
        await service.games.fire(actor, cell, game_id)
    await service.games.resign(actor, game_id)
    return game_id


NEWCOMER_SEEKER, VETERAN, EXPERT = player(OWNERS + 1), player(OWNERS + 2), player(OWNERS + 3)


def fill_the_pool(file: Path, game_id: int, now: int) -> None:
    """With copies of that recorded duel, the newest first, each under another owner and rating."""
    rng = Random(1)
    ratings = [round(rng.gauss(1000, 130)) for _ in range(RECORDINGS)]
    numbers = range(RECORDINGS)
    nearest = sorted(numbers[MET // 2 :], key=lambda number: abs(ratings[number] - NEWCOMER.points))
    met_by_the_veteran = iter([*numbers[: MET // 2], *nearest[: MET // 2]])
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TEMP TABLE copies (copy_id INTEGER PRIMARY KEY, owner, points, at, source)")
        for number in numbers:
            owner, source = player(2 + number % (OWNERS - 2)), rng.choice(numbers)
            if number % (RECORDINGS // MET) == 1:
                owner, source = VETERAN, next(met_by_the_veteran)
            at = now - number * RECORDING_LIFE_S // (RECORDINGS + MET)
            row = number + 1, owner.id, ratings[number], at, source + 1
            connection.execute("INSERT INTO copies VALUES (?, ?, ?, ?, ?)", row)

        def copy(table: str, key: str = "game_id", **changes: str) -> None:
            columns = [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")]
            values = ", ".join((changes | {key: "copy_id"}).get(name, f'"{name}"') for name in columns)
            copies = f"SELECT {values} FROM copies CROSS JOIN {table} WHERE {key} = {game_id}"
            connection.execute(f"INSERT INTO {table} {copies}")

        people = [(player(number).id, number) for number in range(2, EXPERT.id - player(0).id + 1)]
        connection.executemany("INSERT INTO players (id, name, handle) VALUES (?, 'Player', ?)", people)
        copy("games", key="id", created_at="at")
        copy("boards", player_id="iif(seat = 0, owner, NULL)", ended_at="at")
        copy("ships")
        copy("shots")
        copy("recordings", owner_id="owner", digest="hex(owner)", rating="points", recorded_at="at")
        copy("recorded_duels", source_game_id="source")
        connection.execute(
            "INSERT INTO ratings (guild_id, season, player_id, mu, sigma, duels, rated_at)"
            " VALUES (0, 1, ?, ?, 30, 50, ?)",
            (EXPERT.id, LEVEL_RATINGS[Opponent.EXPERT], now),
        )


async def timed_searches(service: Service, clock: Clock, actor: Actor) -> str:
    times_ms, cpu_ms = [], []
    for _ in range(SEARCHES):
        began, cpu_before = time.perf_counter(), time.process_time()
        view = (await service.lobby.search(actor)).view
        times_ms.append(1000 * (time.perf_counter() - began))
        cpu_ms.append(1000 * (time.process_time() - cpu_before))
        assert view.seats[RECORDED_SEAT].recording
        await service.games.resign(actor, view.id)
        clock.advance(60)
    p95 = quantiles(times_ms, n=20)[-1]
    return f"median {median(times_ms):.0f} ms, p95 {p95:.0f}; CPU without the workers {median(cpu_ms):.0f} ms"


async def searches() -> None:
    clock = Clock()
    with scratch_file() as file:
        async with open_service(f"sqlite:///{file}", Random(1), clock) as service:
            await shortest_recording(service, player(0))
            game_id = await shortest_recording(service, player(1))
        fill_the_pool(file, game_id, int(clock.now))
        async with open_service(f"sqlite:///{file}", Random(1), clock) as service:
            for name, actor in {
                "A newcomer": NEWCOMER_SEEKER,
                f"Has met {MET:,}": VETERAN,
                "An expert": EXPERT,
            }.items():
                print(f"{name}: {await timed_searches(service, clock, actor)}")


async def main() -> None:
    parts = {part.__name__: part for part in (sittings, equals, levels, searches)}
    for name in sys.argv[1:] or parts:
        await parts[name]()


if __name__ == "__main__":
    asyncio.run(main())
