"""Whole games and stocks of puzzles, stored in a moment."""

from random import Random

from bot.ai.puzzles.solution import solve
from bot.game.board.grid import cells_of, union
from bot.game.board.rules import Opponent
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Person, Seat
from bot.game.placing.layout import parse_layout
from bot.game.placing.placement import random_layout
from bot.service.core.hosted import hosted, hosted_view
from tests.support.games import STANDARD

FLEET = parse_layout(STANDARD, "A1h C1v C10v J3h J8h")  # All along the edges.


async def record_game(
    service, actor, opponent=Opponent.SOLO, *, shots=None, misses=40, hits_taken=0, rules=STANDARD, own=FLEET, **facts
):
    """The actor fires `shots(layout)`, or else misses and then sinks everything. Returns their last view.

    The opponent hits the first `hits_taken` cells of the actor's fleet, ship by ship. A game left unfinished is lost.
    """
    store, grid = service.store, rules.grid
    hidden = random_layout(rules, Random(store.now()))
    own = () if opponent in (Opponent.SOLO, Opponent.DAILY) else own
    water = cells_of(grid.everything & ~union(hidden))
    cells = shots(hidden) if shots else water[:misses] + cells_of(union(hidden))
    incoming = [cell for ship in own for cell in cells_of(ship)][:hits_taken] + cells_of(grid.everything & ~union(own))
    rival = facts.pop("rival", None)
    seats = (
        Seat(Person(actor.id, actor.name), hinted=facts.pop("hinted", False)),
        Seat(Person(rival.id, rival.name)) if rival else Seat(Computer()),
    )
    guild_id = facts.pop("guild_id", None)
    begun = Match(store.new_id(), opponent, Game.set_up(rules, (own, hidden)), seats, store.now(), **facts)
    match = begun = await store.save([(None, hosted(begun, guild_id))], [who.person for who in (actor, rival) if who])
    for cell, answer in zip(cells, incoming, strict=False):
        match = match.fire(0, (cell,), store.now())
        if own and not match.status.is_over:
            match = match.fire(1, (answer,), store.now())
    if not match.status.is_over:
        match = match.end(Ending.RESIGNED, 1, store.now())
    return hosted_view(await store.save([(begun, match)]), 0)


def right_cell(chart):
    return solve(chart).best[0]


def wrong_cell(chart):
    return next(cell for cell in cells_of(chart.untried) if cell not in solve(chart).best)
