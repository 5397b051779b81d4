from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.board.grid import cells_of, mask_of
from bot.game.board.rules import Opponent, Turns, make_rules
from bot.game.errors import AlreadyTried, IncorrectInput, NotNow
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Person, Seat, Status
from bot.game.match.view import view_of
from bot.game.parsing.coordinates import parse_cells
from bot.game.placing.placement import random_layout
from tests.support.games import drawn, names

BOARD = """
    a a . .
    . . . .
    . . . b
    . . . b
"""


def new_match(opponent=Opponent.NORMAL, **options):
    rules, layout = drawn(BOARD, **options)
    game = Game.set_up(rules, (() if opponent is Opponent.SOLO else layout, layout))
    return Match(1, opponent, game, (Seat(Person(1)), Seat(Computer())), created_at=0)


def played(match, *volleys):
    for volley in volleys:
        match = match.fire(match.game.turn, parse_cells(match.game.rules, volley), now=0)
    return match


def test_a_hit_names_its_ship_and_the_last_one_sinks_it():
    match = played(new_match(), "a1", "b1", "a2", "c4")
    assert view_of(match, 0).recent == ((0, 1, 0, True), (1, 11, 1, False))


def test_turns_alternate_and_a_move_leaves_the_old_game_alone():
    before = new_match()
    after = played(before, "a1")
    assert before.game.turn == 0
    assert after.game.turn == 1
    assert before.game.volleys == ()
    with pytest.raises(NotNow, match="not your turn"):
        after.fire(0, (5,), now=0)


def test_the_loser_gets_no_answering_shot():
    match = played(new_match(), "a1", "a1", "a2", "a2", "c4", "c4", "d4")
    assert match.status == Status.FINISHED
    assert match.winner == 0
    assert match.computer_to_move is False
    with pytest.raises(NotNow, match="over"):
        match.fire(1, (15,), now=0)


def test_nobody_fires_back_in_a_solo_hunt():
    match = played(new_match(Opponent.SOLO), "b1", "a1", "a2", "c4", "d4")
    assert match.winner == 0
    assert {volley.seat for volley in match.game.volleys} == {0}


def test_resigning_is_a_loss_only_after_the_first_shot():
    assert new_match().concede(0, Ending.RESIGNED, 0).status is Status.VOID
    assert played(new_match(), "a1", "a1").concede(0, Ending.RESIGNED, 0).winner == 1


def test_streak_keeps_the_turn_until_a_miss():
    match = played(new_match(turns="streak"), "a1", "a2")
    assert match.game.turn == 0
    assert played(match, "b1").game.turn == 1


def test_salvo_has_one_shot_per_surviving_ship():
    match = played(new_match(turns="salvo"), "a1 a2")
    assert match.game.volley_size(0) == 2
    assert match.game.volley_size(1) == 1


@pytest.mark.parametrize("volley", ["b2", "b2 b2", "b2 b3 b4", "b2 a1"])
def test_one_bad_cell_refuses_the_whole_salvo(volley):
    match = played(new_match(turns="salvo"), "a1 b1", "b1 b2")
    with pytest.raises((IncorrectInput, AlreadyTried)):
        played(match, volley)


def test_spacing_marks_the_water_around_a_wreck():
    match = played(new_match(Opponent.SOLO, spacing=True), "a1", "a2")
    assert names(match.game.rules, match.game.charts[0].water) == ["A3", "B1", "B2", "B3"]
    with pytest.raises(AlreadyTried, match="touches a sunk ship"):
        played(match, "b3")


@given(st.integers(), st.sampled_from(Turns), st.booleans())
def test_no_live_view_holds_a_hidden_ship_and_every_game_replays(seed, turns, spacing):
    rng, rules = Random(seed), make_rules(5, 5, fleet="3,2,1", turns=turns, spacing=spacing)
    layouts = random_layout(rules, rng), random_layout(rules, rng)
    match = replace(new_match(), game=Game.set_up(rules, layouts), salt="00")
    while not match.status.is_over:
        game, seat = match.game, match.game.turn
        view = view_of(match, seat)
        assert view.target.ships == ()
        assert view.proof is None
        assert view.target.chart.struck & game.charts[seat].untried == 0
        match = match.fire(seat, tuple(rng.sample(cells_of(view.target.chart.untried), view.volley_size)), now=0)
    assert view_of(match, 0).target.ships == layouts[1]
    assert Game.set_up(rules, layouts, 0, match.game.volleys) == match.game


@pytest.mark.parametrize("count", [0, 1, 30, 31, 300, 625])
def test_a_mask_gives_back_its_cells_in_order_however_many(count):
    cells = Random(count).sample(range(625), count)
    assert cells_of(mask_of(cells)) == sorted(cells)
