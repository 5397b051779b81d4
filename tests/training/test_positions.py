from collections import Counter
from itertools import product

import pytest

from bot.ai.puzzles.making import as_puzzle, make_puzzles, theme_of
from bot.ai.puzzles.solution import solve
from bot.ai.puzzles.ways import count_ways
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, union
from bot.game.parsing.coordinates import cell_name, parse_cells
from bot.game.training.puzzles import Rating, Solver, Theme, after_try, format_position, parse_position
from bot.render.training.puzzles import outcome_line, reason_lines, ship_lines
from tests.support.games import STANDARD, chart_after, drawn


@pytest.fixture(scope="module")
def made():
    return [puzzle for rating in (950, 1700) for puzzle in make_puzzles(1, rating, wanted=8, most_games=20)]


def chances_by_brute_force(chart):
    def could_be(ship, position):
        return position & chart.fired == chart.hits[ship]

    lengths = chart.rules.fleet.lengths
    positions = [[b for b in chart.rules.grid.placements(lengths[ship]) if could_be(ship, b)] for ship in chart.afloat]
    layouts = [union(ships) for ships in product(*positions) if sum(ships) == union(ships)]
    covered = Counter(cell for layout in layouts for cell in cells_of(layout & chart.untried))
    return {cell: count / len(layouts) for cell, count in covered.items()}


def test_every_puzzle_has_exact_chances_and_a_best_shot_that_leads_by_eight_points(made):
    assert {puzzle.theme for puzzle in made} == set(Theme)
    for puzzle in made:
        chances, solution = chances_by_brute_force(puzzle.chart), solve(puzzle.chart)
        top = max(chances.values())
        assert set(solution.best) == {cell for cell, chance in chances.items() if chance == top}
        assert top - max(chance for chance in chances.values() if chance < top) >= 0.08 - 1e-9
        assert solution.chances == pytest.approx([chances.get(cell, 0) for cell in range(100)])
        assert solution.ways.crossing[solution.best[0]] == max(solution.ways.crossing)
        assert parse_position(format_position(puzzle.chart)) == puzzle.chart


def test_puzzles_are_made_near_the_rating_asked_for(made):
    assert made[0].difficulty <= 1100
    assert made[8].difficulty >= 1550


def test_the_reason_counts_the_ways_that_a_wounded_ship_can_lie():
    rules, layout = drawn(". a a a .\n. . . . .")
    chart = chart_after(rules, layout, "A2")
    solution, (a1, a3) = solve(chart), parse_cells(rules, "A1 A3")
    assert ship_lines(chart) == ["Ship 1 (3): hit at A2"]
    assert outcome_line(rules, solution, a1) == "Not A1. The best shot is A3."
    assert reason_lines(rules, solution, a1) == [
        "2 of the 2 ways the Ship 1 can lie cross A3. Yours crosses 1.",
        "Chance of a hit: 100%, against 50% for yours.",
    ]
    assert outcome_line(rules, solution, a3) == "Right! A3 is a best shot."
    assert reason_lines(rules, solution, a3)[0].endswith("cross A3. The next best crosses 1.")


def test_tied_cells_are_all_right_and_touching_ships_are_counted_together():
    rules, layout = drawn("a b b\na . .")
    chart = chart_after(rules, layout, "A1 A2")
    solution = solve(chart)
    assert theme_of(chart) is Theme.TOUCHING
    assert solution.ways.ships == (0, 1)
    assert solution.ways.total == 2
    assert "ways the Ship 1 and the Ship 2 can lie cross B1" in reason_lines(rules, solution, None)[0]
    rules, layout = drawn("a a . . .")
    tied = solve(Chart.blank(rules))
    assert [cell_name(rules, cell) for cell in tied.best] == ["A2", "A3", "A4"]
    assert outcome_line(rules, tied, 3) == "Right! A4 is a best shot."


def test_a_way_that_leaves_no_room_for_another_ship_is_not_counted():
    rules, layout = drawn("a a b b b")
    assert count_ways(chart_after(rules, layout, "A2")).total == 1


def test_an_opening_is_no_puzzle_and_its_answer_says_that_it_is_an_estimate():
    opening = Chart.blank(STANDARD)
    assert as_puzzle(opening) is None
    assert "estimates" in reason_lines(STANDARD, solve(opening), 0)[-1]


def test_a_try_moves_both_ratings_and_a_surprise_moves_them_further():
    def gain(puzzle_points, solved):
        solver, puzzle = after_try(Solver(streak=2), Rating(puzzle_points, 150), solved)
        assert solver.tries == 1
        assert solver.solved == solved
        assert solver.streak == 3 * solved
        assert (puzzle.points < puzzle_points) is solved
        return solver.rating.points - Solver().rating.points

    assert gain(1600, True) > gain(900, True) > 0 > gain(1600, False) > gain(900, False)
