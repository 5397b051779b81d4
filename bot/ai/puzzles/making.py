"""Finds puzzles in simulated standard games, and says how hard each one looks."""

from collections.abc import Iterator
from math import log2
from random import Random
from typing import NamedTuple

from bot.ai.coach.analysis import NEGLIGIBLE
from bot.ai.opponents.simple import hard_volley, normal_volley
from bot.ai.puzzles.solution import Solution, solve
from bot.ai.puzzles.ways import Ways, count_ways, wounded_ships
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD
from bot.game.placing.placement import random_layout
from bot.game.training.puzzles import EASIEST, HARDEST, MARGIN, Theme

MOST_SHIPS_UNFOUND = 2  # More would blur the count that explains the answer.
MOST_RIGHT_ANSWERS = 3
MOST_WAYS = 30
NEAR = 150  # In rating points.

POINTS_PER_DOUBLED_RIVALS = 300
POINTS_PER_DOUBLED_WAYS = 190
PLAINEST = 500
DISCERNMENT = 3  # A cell with half the best chance tempts an eighth as much as the best.


class MadePuzzle(NamedTuple):
    chart: Chart
    theme: Theme
    difficulty: int


def make_puzzles(seed: int, rating: float, wanted: int, most_games: int) -> list[MadePuzzle]:
    """Up to `wanted` puzzles, with the themes taking turns, each nearest to `rating` first.

    A game gives one at most, since its positions give each other away. There is always at least one.
    """
    rng, games = Random(seed), 0
    found: dict[Theme, list[MadePuzzle]] = {theme: [] for theme in Theme}

    def distance(puzzle: MadePuzzle) -> float:
        return abs(puzzle.difficulty - rating)

    while games < most_games or not any(found.values()):
        games += 1
        if candidates := list(_puzzles_of_a_game(rng)):
            near = [puzzle for puzzle in candidates if distance(puzzle) <= NEAR]
            rarest = min(near, key=lambda puzzle: len(found[puzzle.theme]), default=None)
            chosen = rarest or min(candidates, key=distance)
            found[chosen.theme].append(chosen)
    ranked = [
        (max(distance(puzzle), NEAR), turn, puzzle)
        for of_a_theme in found.values()
        for turn, puzzle in enumerate(sorted(of_a_theme, key=distance))
    ]
    return [puzzle for *_, puzzle in sorted(ranked, key=lambda entry: entry[:2])[:wanted]]


def as_puzzle(chart: Chart) -> MadePuzzle | None:
    """None unless the position has a theme, exact chances, a clear answer and a short reason."""
    theme = theme_of(chart)
    if theme is None or not _is_promising(count_ways(chart)):
        return None
    solution = solve(chart)
    if solution.ways is None or solution.best_chance - solution.next_chance < MARGIN - NEGLIGIBLE:
        return None
    return MadePuzzle(chart, theme, difficulty(solution, solution.ways))


def theme_of(chart: Chart) -> Theme | None:
    if chart.hits.count(0) > MOST_SHIPS_UNFOUND:
        return None
    match [chart.hits[ship] for ship in wounded_ships(chart)]:
        case [] if len(chart.afloat) == 1:
            return Theme.LAST_SHIP
        case [_]:
            return Theme.WOUNDED
        case [one, other] if chart.rules.grid.with_surroundings(one) & other:
            return Theme.TOUCHING
    return None


def difficulty(solution: Solution, ways: Ways) -> int:
    """A first rating. A puzzle is harder the more cells look nearly as good, and the more there is to count."""
    temptation = sum((chance / solution.best_chance) ** DISCERNMENT for chance in solution.chances)
    rivals = temptation / len(solution.best)
    points = PLAINEST + POINTS_PER_DOUBLED_RIVALS * log2(rivals) + POINTS_PER_DOUBLED_WAYS * log2(ways.total)
    return round(min(max(points, EASIEST), HARDEST))


def _is_promising(ways: Ways | None) -> bool:
    """A cheap first sieve, which also asks for a wrong answer that could hit."""
    if ways is None or ways.total > MOST_WAYS:
        return False
    most = max(ways.crossing)
    next_most = max((count for count in ways.crossing if count < most), default=0)
    is_clear = (most - next_most) / ways.total >= MARGIN - NEGLIGIBLE
    return is_clear and next_most > 0 and ways.crossing.count(most) <= MOST_RIGHT_ANSWERS


def _puzzles_of_a_game(rng: Random) -> Iterator[MadePuzzle]:
    """The shooters are the middling levels, whose boards look like a person's."""
    shoot = rng.choice((normal_volley, hard_volley))
    layout, chart = random_layout(STANDARD, rng), Chart.blank(STANDARD)
    while chart.afloat:
        if puzzle := as_puzzle(chart):
            yield puzzle
        chart = chart.after(shoot(chart, 1, rng), layout)
