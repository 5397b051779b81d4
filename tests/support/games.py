"""What tests of every layer share."""

import asyncio
import re
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, mask_of, union
from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import Refusal
from bot.game.parsing.coordinates import cell_name, parse_cells
from bot.service.core.actor import Actor
from db.core.records import WaysIn

GUILD, CHANNEL = 500 << 22, 77
ANN, BOB, CAT = (Actor(1000 + n, name, CHANNEL, GUILD) for n, name in enumerate(("Ann", "Bob", "Cat")))
SMALL = make_rules(4, 4, fleet="2,2")
STANDARD = make_rules()
EVERY_SHARD = WaysIn()


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 11, 12, tzinfo=UTC).timestamp()  # A Wednesday.

    def __call__(self):
        return self.now

    def advance(self, seconds=0, *, days=0):
        self.now += seconds + days * 86_400


def drawn(picture, **options):
    """Rules and a layout from a drawing in which a, b, c… are the ships, in fleet order."""
    rows = [line.split() for line in picture.strip().splitlines()]
    marks = [mark for row in rows for mark in row]
    ships = sorted(set(marks) - {"."})
    layout = tuple(mask_of(cell for cell, mark in enumerate(marks) if mark == ship) for ship in ships)
    fleet = ",".join(str(ship.bit_count()) for ship in layout)
    return make_rules(len(rows), len(rows[0]), fleet=fleet, **options), layout


def chart_after(rules, layout, shots):
    return Chart.of(rules, layout, mask_of(parse_cells(rules, shots)))


def names(rules, mask):
    return [cell_name(rules, cell) for cell in cells_of(mask)]


def grids(text):
    """Each code block of a message as its cells, row by row in one string. The opponent's comes first."""
    titled = re.findall(r"(Player's grid\*\*[^\n]*\n)?```\n(.*?)\n```", text, re.DOTALL)
    blocks = [block for _, block in sorted(titled, key=lambda found: found[0])]
    return ["".join(line[5::2] for line in block.splitlines() if line[0] != " ") for block in blocks]


async def stored(service, actor):
    """The actor's live match with nothing hidden."""
    return await service.store.load((await service.games.likeliest_here(actor)).id)


async def ship_cells(service, actor):
    match = await stored(service, actor)
    seat = match.seat_of(actor.id)
    return names(match.game.rules, union(match.game.layouts[1 - seat]) & match.chart_of(seat).untried)


async def water_cells(service, actor):
    match = await stored(service, actor)
    seat = match.seat_of(actor.id)
    return names(match.game.rules, ~union(match.game.layouts[1 - seat]) & match.chart_of(seat).untried)


async def finish(service, actor, misses=0):
    for cell in (await water_cells(service, actor))[:misses] + await ship_cells(service, actor):
        snapshot = await service.games.fire(actor, cell)
    return snapshot.view


async def win(service, actor, rules=SMALL, opponent=Opponent.SOLO, misses=0):
    await service.games.start(actor, rules, opponent)
    return await finish(service, actor, misses)


async def lose(service, actor, rules=SMALL, opponent=Opponent.SOLO):
    await service.games.start(actor, rules, opponent)
    await service.games.fire(actor, (await water_cells(service, actor))[0])
    return (await service.games.resign(actor)).view


async def query(service, sql):
    async with service.store.database.read() as connection:
        return [tuple(row) for row in await connection.execute(sa.text(sql))]


async def start_duel(service, challenger=ANN, rival=BOB, rules=SMALL, turn_s=600):
    """Returns the duel's id, the player who fires first, and the other."""
    game_id = (await service.duels.challenge(challenger, rules, turn_s)).view.id
    await service.duels.accept(rival, game_id)
    await service.duels.ready(challenger, game_id)
    view = (await service.duels.ready(rival, game_id)).view
    return (game_id, rival, challenger) if view.turn else (game_id, challenger, rival)


async def win_duel(service, winner, loser, rules=STANDARD, shots=None):
    """Each fires as often as the fleet has cells, unless `shots` says otherwise, and the loser resigns.

    Half of the winner's shots hit, so that blind fire would not do as well.
    """
    _, *order = await start_duel(service, winner, loser, rules)
    shots = shots or rules.fleet.cells
    hits = {winner: (await ship_cells(service, winner))[: min(shots, rules.fleet.cells) // 2], loser: []}
    hunts = [(hits[actor] + await water_cells(service, actor))[:shots] for actor in order]
    for cells in zip(*hunts, strict=True):
        for actor, cell in zip(order, cells, strict=True):
            await service.games.fire(actor, cell)
    return (await service.games.resign(loser)).view


async def run_scheduler_once(service, shards=EVERY_SHARD):
    """One turn of the loop in `Scheduler.run`, and the jobs that it starts."""
    for hook in service.scheduler.on_tick:
        await hook(shards)
    await asyncio.gather(*await service.scheduler.start_due_jobs(shards))


async def run_due(service, shards=EVERY_SHARD):
    """Runs all that is due, and all that this makes due. A jump of the clock before it counts as no outage."""
    while True:
        service.scheduler.look_again()
        if not (started := await service.scheduler.start_due_jobs(shards)):
            return
        await asyncio.gather(*started)


async def run_clock(service, clock, seconds):
    """Lets time pass with the bot up."""
    await run_scheduler_once(service)
    for _ in range(seconds // 15):
        clock.advance(15)
        await run_scheduler_once(service)


async def successes(*requests):
    outcomes = await asyncio.gather(*requests, return_exceptions=True)
    assert not [outcome for outcome in outcomes if isinstance(outcome, Exception) and not isinstance(outcome, Refusal)]
    return [outcome for outcome in outcomes if not isinstance(outcome, Refusal)]


async def solve(service, actor, misses=6):
    """Fewer misses would be too lucky to count."""
    await service.daily.play(actor)
    return await finish(service, actor, misses)
