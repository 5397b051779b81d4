"""A turn on a screen. Piped games are in tests/process/test_terminal.py."""

from io import StringIO
from random import Random

import pytest
from rich.console import Console

from bot.game.board.grid import cells_of
from bot.game.board.rules import Opponent, make_rules
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Person, Seat
from bot.game.match.view import view_of
from bot.game.placing.placement import random_layout
from bot.terminal.display import Display

PROMPT_LINES = 2


class Screen(StringIO):
    def isatty(self):
        return True


def shown(view, width=80, height=24, colours=None):
    screen = Screen()
    Display(Console(file=screen, width=width, height=height, color_system=colours, _environ={})).turn(view)
    return screen.getvalue().splitlines()[1:]


def turns(rules):
    """Every view that the player gets of a game in which both sides fire at random."""
    rng = Random(1)
    game = Game.set_up(rules, (random_layout(rules, rng), random_layout(rules, rng)))
    match = Match(1, Opponent.EASY, game, (Seat(Person(1)), Seat(Computer())), 0, salt="0" * 32)
    while not match.status.is_over:
        seat = match.game.turn
        if seat == 0:
            yield view_of(match, 0)
        untried = cells_of(match.game.charts[seat].untried)
        match = match.fire(seat, tuple(rng.sample(untried, match.game.volley_size(seat))), 0)
    yield view_of(match, 0)


@pytest.mark.parametrize("fleet", ["classic", "russian"])
@pytest.mark.parametrize("house_rule", ["alternate", "streak", "salvo"])
def test_a_turn_fits_80_by_24_with_its_prompt(fleet, house_rule):
    views = list(turns(make_rules(fleet=fleet, turns=house_rule)))
    for view in [*views[:: 1 if house_rule == "salvo" else 6], views[-1]]:
        lines = shown(view)
        assert len(lines) + PROMPT_LINES <= 24, "\n".join(lines)
        assert max(map(len, lines)) <= 80
        assert "Opponent's Grid" in lines[0]
        assert "Player's grid" in lines[0]
    assert "You have" in " ".join(lines)


def test_a_narrow_screen_stacks_whole_grids_with_the_target_last():
    lines = shown(next(turns(make_rules())), width=40, height=60)
    assert lines.index("Player's grid") < lines.index("Opponent's Grid")
    assert lines.count("J 10 . . . . . . . . . .") >= 1


def test_the_news_is_last_names_cells_in_full_and_is_coloured_by_its_kind():
    views = turns(make_rules())
    view = next(view for view in views if [shot.ship is None for shot in view.recent] == [False, True])
    hit, miss = shown(view, colours="standard")[-2:]
    assert hit.startswith("\x1b[1;31m") is True
    assert "HIT" in hit
    assert "(row " in hit
    assert miss.startswith("\x1b[36m")
