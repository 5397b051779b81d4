"""A game's review with its summary, and both as the text that is stored."""

import json
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.ai.coach.advice import Review, ReviewedShot
from bot.ai.coach.analysis import review
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.game.board.rules import Layout, Rules


class Phase(NamedTuple):
    """Totals, so that they can be added up over games."""

    shots: int
    expected_hits: float  # Of the shots that were fired.
    possible_hits: float  # Of the best shots on offer.


class ReviewSummary(NamedTuple):
    skill: float
    luck: float
    hunting: Phase  # While no damaged ship was afloat.
    finishing: Phase


def review_as_text(game_id: int, rules: Rules, layout: Layout, volleys: Sequence[tuple[Cell, ...]]) -> tuple[str, str]:
    """The summary and the details."""
    reviewed = review(rules, layout, volleys, Random(game_id))
    finishing_cells = _fired_to_finish(rules, layout, volleys)
    hunting = _phase([shot for shot in reviewed.shots if shot.cell not in finishing_cells])
    finishing = _phase([shot for shot in reviewed.shots if shot.cell in finishing_cells])
    return _as_text(ReviewSummary(reviewed.skill, reviewed.luck, hunting, finishing)), _as_text(reviewed)


def summary_from(text: str) -> ReviewSummary:
    skill, luck, hunting, finishing = json.loads(text)
    return ReviewSummary(skill, luck, Phase(*hunting), Phase(*finishing))


def review_from(details: str) -> Review:
    shots, skill, luck, costliest = json.loads(details)
    return Review(
        tuple(ReviewedShot(*shot) for shot in shots), skill, luck, tuple(ReviewedShot(*shot) for shot in costliest)
    )


def _as_text(record: ReviewSummary | Review) -> str:
    return json.dumps(record, separators=(",", ":"))


def _fired_to_finish(rules: Rules, layout: Layout, volleys: Sequence[tuple[Cell, ...]]) -> set[Cell]:
    chart = Chart.blank(rules)
    cells: set[Cell] = set()
    for volley in volleys:
        if any(chart.hits[ship] for ship in chart.afloat):
            cells.update(volley)
        chart = chart.after(volley, layout)
    return cells


def _phase(shots: Sequence[ReviewedShot]) -> Phase:
    return Phase(len(shots), sum(shot.chance for shot in shots), sum(shot.best_chance for shot in shots))
