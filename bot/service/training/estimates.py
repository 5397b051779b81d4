"""A review's summary from rougher chances, in a fraction of the time, for games that nobody has had reviewed."""

from collections.abc import Sequence

from bot.ai.chances.beliefs import find_beliefs, hit_chances
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.coach.analysis import NEGLIGIBLE
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.service.training.review_summary import Phase, ReviewSummary

ROUNDS = 1


def estimate_summaries(games: Sequence[tuple[Chart, Sequence[Cell]]]) -> list[ReviewSummary]:
    """Each game is its last chart, and its single shots in order."""
    return [_estimate(final, shots) for final, shots in games]


def added_up(phases: Sequence[Phase]) -> Phase:
    return Phase(
        sum(phase.shots for phase in phases),
        sum(phase.expected_hits for phase in phases),
        sum(phase.possible_hits for phase in phases),
    )


def _estimate(final: Chart, shots: Sequence[Cell]) -> ReviewSummary:
    rules, chart = final.rules, Chart.blank(final.rules)
    hunting: list[Phase] = []
    finishing: list[Phase] = []
    blind_hits = 0.0  # What firing at random would have been expected to hit.
    for cell in shots:
        chances = hit_chances(chart, propagate_beliefs(rules, find_beliefs(chart), ROUNDS))
        phase = finishing if any(chart.hits[ship] for ship in chart.afloat) else hunting
        phase.append(Phase(1, float(chances[cell]), float(chances.max())))
        blind_hits += (rules.fleet.cells - chart.struck.bit_count()) / chart.untried.bit_count()
        chart = chart.after((cell,), final.hits)
    _, expected, possible = added_up(hunting + finishing)
    skill = 100 * max(0.0, 1 - (possible - expected) / max(possible - blind_hits, NEGLIGIBLE))
    return ReviewSummary(skill, final.struck.bit_count() - expected, added_up(hunting), added_up(finishing))
