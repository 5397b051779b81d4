"""Small facts about a match that screens, notices and standings all rely on."""

import pytest

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.game.match import duel
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Person, Seat
from bot.game.match.view import history_of, view_of
from bot.game.parsing.coordinates import parse_cells
from bot.game.training.achievements import Achievement, Win, earned_by_win
from bot.service.core.match_events import Started
from tests.support.games import drawn

RULES, LAYOUT = drawn("""
    a a .
    . . .
    b b .
""")
ANN, BOB, CAT = Seat(Person(1)), Seat(Person(2)), Seat(Person(3))
CHALLENGE = duel.challenge(1, Game.set_up(RULES, (LAYOUT, LAYOUT)), (ANN, BOB), 600, 0)
PLACING = duel.accept(CHALLENGE, BOB.person, 0)
LIVE = duel.ready(duel.ready(PLACING, 0, 0), 1, 0)


def after(match, shots):
    for cell in parse_cells(RULES, shots):
        match = match.fire(match.game.turn, (cell,), 0)
    return match


def test_who_is_awaited_in_each_phase():
    over = after(LIVE, "A1").concede(0, Ending.RESIGNED, 0)
    matches = [CHALLENGE, PLACING, duel.ready(PLACING, 0, 0), LIVE, after(LIVE, "B1"), over]
    awaited = [[seat for seat in (0, 1) if view_of(match, 0).awaits(seat)] for match in matches]
    assert awaited == [[1], [0, 1], [1], [0], [1], []]


def test_only_the_person_challenged_can_accept():
    with pytest.raises(NotNow, match="someone else"):
        duel.accept(CHALLENGE, CAT.person, 0)


def test_leaving_a_challenge_withdraws_or_declines_it():
    assert [duel.leave(CHALLENGE, seat.player_id, 0).ending for seat in (ANN, BOB)] == ["withdrawn", "declined"]


@pytest.mark.parametrize(("first_shot", "winner"), [("B1", None), ("A1", 0)])
def test_leaving_before_firing_is_a_loss_once_hit(first_shot, winner):
    assert after(LIVE, first_shot).concede(1, Ending.RESIGNED, 0).winner == winner


def test_only_the_last_hit_on_a_ship_sinks_it():
    history = history_of(after(LIVE, "A1 B1 A2 B2 C2 B3 C1"), 0)
    assert [shot.sank for (shot,) in history.volleys if shot.seat == 0] == [False, True, False, True]


def test_the_seal_is_shown_before_the_first_shot_and_its_proof_only_after_the_last():
    fresh = Match(1, Opponent.EASY, LIVE.game, (ANN, Seat(Computer())), 0, salt="salt")
    begun = after(fresh, "B1")
    views = [view_of(match, 0) for match in (fresh, begun, begun.concede(0, Ending.RESIGNED, 0))]
    assert [(bool(view.commitment), bool(view.proof)) for view in views] == [
        (True, False),
        (False, False),
        (True, True),
    ]


@pytest.mark.parametrize(("by", "seats"), [(1, [0]), (2, [1]), (None, [])])
def test_an_event_is_caused_by_the_seat_of_whoever_moved(by, seats):
    event = Started(match=LIVE, before=PLACING, by=by, at=0)
    assert [seat for seat in (0, 1) if event.caused_by(seat)] == seats


def test_a_won_game_takes_no_more_shots_from_either_seat():
    game = after(LIVE, "A1 B1 A2 B2 C2 B3 C1").game
    for seat in (0, 1):
        with pytest.raises(NotNow, match="over"):
            game.fire(seat, (8,))


@pytest.mark.parametrize(
    ("opponent", "ships_lost", "earned"),
    [(Opponent.EASY, 0, True), (Opponent.EASY, 1, False), (Opponent.SOLO, 0, False)],
)
def test_losing_no_ship_is_a_feat_only_under_fire(opponent, ships_lost, earned):
    win = Win(opponent, hinted=False, guesses=60, hits_taken=5, ships_lost=ships_lost)
    assert (Achievement.NO_SHIP_LOST in set(earned_by_win(win))) == earned
