"""Hints, reviews and placing, in words."""

from bisect import bisect_right

from bot.ai.advice import Advice, Review, ReviewedShot
from bot.game.chart import Chart
from bot.game.coordinates import cell_in_words, cell_name
from bot.game.grid import cells_of, mask_of
from bot.game.layout import format_layout
from bot.game.rules import Rules
from bot.game.view import MatchView
from bot.render.grid import draw_grid
from bot.render.words import guesses, opponent_name

HEAT_MARKS = "-+#@"  # Digits would run into the row numbers.
HEAT_LEGEND = f"From least to most likely: `{' '.join(HEAT_MARKS)}`. A dot cannot hold a ship."
HINT_COST = "This game is now marked as hinted, and sets no records."
CELLS_ADVISED_IN_WORDS = 5


def hint_lines(rules: Rules, advice: Advice) -> list[str]:
    if len(advice.cells) > CELLS_ADVISED_IN_WORDS:
        lines = [f"Best volley: expect about {sum(advice.chances[cell] for cell in advice.cells):.1f} hits."]
    else:
        lines = [
            f"Best shot: {cell_in_words(rules, cell)}, with about a {advice.chances[cell]:.0%} chance of a hit."
            for cell in advice.cells
        ]
    if len(advice.cells) > 1:
        lines.append(f"`{' '.join(cell_name(rules, cell) for cell in advice.cells)}`")
    return lines


def heat_grid(chart: Chart, advice: Advice) -> str:
    coldest, hottest = min(filter(None, advice.chances), default=0), max(advice.chances)
    steps = [coldest + (hottest - coldest) * step / len(HEAT_MARKS) for step in range(1, len(HEAT_MARKS))]
    marks = [HEAT_MARKS[bisect_right(steps, chance)] if chance else "." for chance in advice.chances]
    for mark, mask in (("%", chart.water), ("X", chart.struck)):
        for cell in cells_of(mask):
            marks[cell] = mark
    return draw_grid(chart.rules, marks, mask_of(advice.cells))


def review_lines(view: MatchView, review: Review) -> list[str]:
    lines = [
        f"Review: {opponent_name(view.opponent)}, {view.rules.grid}, {guesses(len(review.shots))}",
        f"Skill: {review.skill:.0f} out of 100",
        f"Luck: {review.luck:+.1f} hits against expectation",
        "Costliest shots:" if review.costliest else "No shot had a better alternative.",
    ]
    return lines + [_mistake(view.rules, shot) for shot in review.costliest]


def review_table(rules: Rules, shots: tuple[ReviewedShot, ...]) -> str:
    rows = (
        f"{shot.number:3} {cell_name(rules, shot.cell):3} {'X' if shot.hit else '%'} {shot.chance:4.0%}  "
        f"{cell_name(rules, shot.best_cell):3} {shot.best_chance:4.0%}"
        for shot in shots
    )
    return "\n".join(("  # Yours       Best", *rows))


def placing_help(view: MatchView, command: str) -> list[str]:
    fleet = view.rules.fleet
    order = fleet.names if len(fleet) <= 10 else (fleet.names[0], "…", fleet.names[-1])
    return [
        "To place your fleet, give each ship's top or left cell, then h (horizontal) or v (vertical).",
        f"In this order: {', '.join(order)}. Their lengths: {', '.join(map(str, fleet.lengths))}.",
        f"Your layout now: `{command}{format_layout(view.rules, view.boards[view.seat].ships)}`",
    ]


def _mistake(rules: Rules, shot: ReviewedShot) -> str:
    return (
        f"- Shot {shot.number}, {cell_in_words(rules, shot.cell)}, had {shot.chance:.0%}. "
        f"Better: {cell_in_words(rules, shot.best_cell)}, with {shot.best_chance:.0%}."
    )
