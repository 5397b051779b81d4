"""Tournaments played through the service."""

import pytest

from bot.game.board.grid import cells_of, union
from bot.game.board.rules import make_rules
from bot.game.parsing.coordinates import cell_name
from bot.game.tournaments.plan import Format, make_plan
from bot.service.core.actor import Actor
from bot.service.tournaments.jobs import ADVANCE_JOB
from tests.support.games import CHANNEL, GUILD, run_due

ADMIN = Actor(999, "Admin", CHANNEL, GUILD)
TINY = make_rules(2, 2, fleet="1")


def field_of(size):
    return [Actor(2000 + seed, f"Player {seed}", CHANNEL, GUILD) for seed in range(1, size + 1)]


@pytest.fixture(autouse=True)
def refereed(service):
    service.scheduler.handle(ADVANCE_JOB, service.referee.advance)


async def opened(service, players, format=Format.KNOCKOUT, rules=TINY, name="Cup", **options):
    plan = make_plan(name, format, rules, service.store.now(), **options)
    tournament = await service.tournaments.create(ADMIN, GUILD, plan)
    for player in players:
        await service.entries.join(player, tournament.id)
    return tournament.id


async def begun(service, players, format=Format.KNOCKOUT, **options):
    tournament_id = await opened(service, players, format, **options)
    await service.tournaments.start(ADMIN, GUILD, tournament_id)
    await run_due(service)
    return tournament_id


async def advanced(service, tournament_id):
    await run_due(service)
    return await service.tournaments.read(tournament_id)


async def game_of(service, player):
    (view,) = [view for view in await service.games.live(player) if view.tournament_id]
    return await service.store.load(view.id)


def targets(match, seat):
    """The water and the ships that this seat has yet to fire at."""
    rules, ships, untried = match.game.rules, union(match.game.layouts[1 - seat]), match.chart_of(seat).untried
    return [[cell_name(rules, cell) for cell in cells_of(mask & untried)] for mask in (~ships, ships)]


async def beat(service, winner, loser):
    """Returns who fired first."""
    game_id = (await game_of(service, winner)).id
    for player in (winner, loser):
        await service.duels.ready(player, game_id)
    while not (match := await service.store.load(game_id)).status.is_over:
        is_winners_turn = match.game.turn == match.seat_of(winner.id)
        cell = targets(match, match.game.turn)[is_winners_turn][0]
        await service.games.fire(winner if is_winners_turn else loser, cell, game_id)
    return winner if match.game.first == match.seat_of(winner.id) else loser


async def sink_a_board(service, player, race_id, misses=0):
    game_id = (await service.entries.play(player, race_id)).view.id
    water, ships = targets(await service.store.load(game_id), 0)
    for cell in water[:misses] + ships:
        await service.games.fire(player, cell, game_id)
