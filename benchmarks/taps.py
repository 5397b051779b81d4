"""Taps per shot, on the real keypad, for a player who hunts at random and then tries beside each hit.

Run as `python -m benchmarks.taps [GAMES]`.
"""

import sys
from collections.abc import Iterator
from random import Random
from statistics import fmean, stdev

from bot.ai.opponents.levels import choose_volley
from bot.chat.board.keypad import row_keypad
from bot.chat.core.screen import Button
from bot.game.board.grid import Cell, cells_of, mask_of, union
from bot.game.board.rules import STANDARD, Opponent, Rules
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Person, Seat
from bot.game.match.view import MatchView, view_of
from bot.game.parsing.coordinates import cell_name
from bot.game.placing.placement import random_layout

SEED = 1


def next_volley(view: MatchView, rng: Random) -> tuple[Cell, ...]:
    """Beside any hit on a ship that is afloat. It knows nothing of which cells have keys."""
    chart, grid = view.target.chart, view.rules.grid
    wounds = union(chart.hits[ship] for ship in chart.afloat)
    beside_wounds = grid.beside(wounds) | grid.above_or_below(wounds)
    cells: list[Cell] = []
    for _ in range(view.volley_size):
        untried = chart.untried & ~mask_of(cells)
        cells.append(rng.choice(cells_of(beside_wounds & untried or untried)))
    return tuple(cells)


def taps_to_fire(view: MatchView, cell: Cell) -> int:
    keys = [key.label for row in row_keypad(view) for key in row if isinstance(key, Button) and not key.disabled]
    return 1 if cell_name(view.rules, cell) in keys else 2


def turns(rules: Rules, opponent: Opponent, rng: Random) -> Iterator[tuple[MatchView, tuple[Cell, ...]]]:
    """Each board of one game, and what the player fires on it."""
    own = () if opponent is Opponent.SOLO else random_layout(rules, rng)
    match = Match(
        1, opponent, Game.set_up(rules, (own, random_layout(rules, rng))), (Seat(Person(1)), Seat(Computer())), 0
    )
    while not match.status.is_over:
        game = match.game
        if match.computer_to_move:
            cells = choose_volley(opponent, game.charts[1], game.volley_size(1), rng, ())
        else:
            view = view_of(match, game.turn)
            cells = next_volley(view, rng)
            yield view, cells
        match = match.fire(game.turn, cells, 0)


def taps_per_shot(opponent: Opponent, games: int) -> tuple[float, float]:
    """On the standard board: the mean over all shots, and its standard error."""
    rng = Random(SEED)
    played = [[taps_to_fire(view, cell) for view, (cell,) in turns(STANDARD, opponent, rng)] for _ in range(games)]
    mean = sum(map(sum, played)) / sum(map(len, played))
    residuals = [sum(taps) - mean * len(taps) for taps in played]
    return mean, stdev(residuals) / games**0.5 / fmean(map(len, played))


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 500
    for opponent in (Opponent.SOLO, Opponent.NORMAL):
        print("{}: {:.3f} ± {:.3f} taps a shot over {} games".format(opponent, *taps_per_shot(opponent, games), games))
