"""Hints and reviews. Both see only the chart, and take every layout that fits it as equally likely."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.ai.chances.beliefs import ShipBelief, find_beliefs, hit_chances
from bot.ai.chances.counting import count_exactly
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.coach.advice import Advice, Review, ReviewedShot
from bot.ai.opponents.volleys import plan_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, cells_of, union
from bot.game.board.rules import Layout, Rules

ROUNDS = 30
COSTLIEST_SHOTS = 3
NEGLIGIBLE = 1e-6


def advise(chart: Chart, size: int, rng: Random) -> Advice:
    beliefs = _weigh(chart)
    return Advice(plan_volley(chart, beliefs, size, rng, hit_chances), tuple(hit_chances(chart, beliefs).tolist()))


def review(rules: Rules, layout: Layout, volleys: Sequence[Sequence[Cell]], rng: Random) -> Review:
    """`layout` is the fleet that one player's `volleys` were fired at."""
    chart, ships = Chart.blank(rules), union(layout)
    shots: list[ReviewedShot] = []
    blind_hits = 0.0  # What firing at random would have been expected to hit, from the same charts.
    for volley in volleys:
        chances = hit_chances(chart, _weigh(chart)).tolist()
        blind_hits += len(volley) * sum(chances) / chart.untried.bit_count()
        for cell, best in zip(volley, _best_instead(chart, volley, chances, rng), strict=True):
            hit = bool(ships >> cell & 1)
            shots.append(ReviewedShot(len(shots) + 1, cell, hit, chances[cell], best, chances[best]))
        chart = chart.after(tuple(volley), layout)
    costly = sorted((shot for shot in shots if shot.cost > 0), key=lambda shot: shot.cost, reverse=True)
    luck = sum((shot.hit - shot.chance for shot in shots), 0.0)
    return Review(tuple(shots), _skill(shots, blind_hits), luck, tuple(costly[:COSTLIEST_SHOTS]))


def _weigh(chart: Chart) -> list[ShipBelief]:
    beliefs = find_beliefs(chart)
    return count_exactly(chart.rules, beliefs) or propagate_beliefs(chart.rules, beliefs, ROUNDS)


def _best_instead(chart: Chart, volley: Sequence[Cell], chances: Sequence[float], rng: Random) -> Iterator[Cell]:
    """For each shot, the cell itself or a better one. The worst shot of a salvo gets the best cell left out of it."""
    left_out = [cell for cell in cells_of(chart.untried) if cell not in volley]
    rng.shuffle(left_out)
    left_out.sort(key=chances.__getitem__, reverse=True)
    rivals = dict(zip(sorted(volley, key=chances.__getitem__), left_out, strict=False))
    for cell in volley:
        rival = rivals.get(cell, cell)
        yield rival if chances[rival] > chances[cell] + NEGLIGIBLE else cell


def _skill(shots: Sequence[ReviewedShot], blind_hits: float) -> float:
    """0 is firing at random, and 100 is always taking the best chance."""
    lost = sum(shot.cost for shot in shots)
    on_offer = sum(shot.best_chance for shot in shots) - blind_hits
    return 100 * max(0.0, 1 - lost / max(on_offer, NEGLIGIBLE)) if shots else 0.0
