from dataclasses import replace
from random import Random

import pytest

from bot.game.board.rules import STANDARD, Opponent, make_rules
from bot.game.errors import Refusal
from bot.game.lobby.duels import wait_after_abandoning
from bot.game.lobby.recordings import best_recording
from bot.game.match import duel
from bot.game.match.game import Game, Volley
from bot.game.match.match import Match
from bot.game.match.recorded import IDLE_S, RECORDED_SEAT, Hunt, can_be_played_against, duel_against, level_nearest
from bot.game.match.states import Computer, Ending, Person, Recorded, Seat, Status, Takeover, Visibility
from bot.game.match.view import history_of, view_of
from bot.game.match.viewers import Viewer, view_for
from db.lobby.records import RecordingRow
from tests.game.test_own_pace import RULE_SETS, dealt, fired, hunt, ships, water

NOW = 100 * 86_400
ANN, OWNER = Person(1, "Ann"), Person(2, "Owner")


def recording(owner_id, rating=1000, days_old=0, by_guest=False):
    return RecordingRow(1, 0, owner_id, "", rating, by_guest, NOW - days_old * 86_400)


def best(*recordings, met=()):
    return best_recording(1000, recordings, met, NOW).owner_id


def against(game, shots, own_shots=None):
    whole = Hunt(game.rules, game.layouts[0], tuple(shots))
    match = duel_against(1, ANN, Recorded(OWNER, 0, 1000), whole, game.layouts[1], game.first, 0)
    return replace(match, takeover=Takeover(own_shots or len(shots), Opponent.NORMAL))


def test_a_near_rating_a_new_face_a_recent_date_and_a_member_are_preferred():
    assert best(recording(3, 1100), recording(2, 1010)) == 2
    assert best(recording(3, 1100), recording(2, 1010), met=[2]) == 3
    assert best(recording(3, days_old=9), recording(2, days_old=1)) == 2
    assert best(recording(3, by_guest=True), recording(2, 1200)) == 2


@pytest.mark.parametrize(("rating", "level"), [(300, "easy"), (1000, "normal"), (1120, "hard"), (1500, "expert")])
def test_the_computer_stands_in_at_the_nearest_level(rating, level):
    assert level_nearest(rating) == level


def test_the_wait_after_abandoning_doubles_up_to_a_day():
    assert [wait_after_abandoning(games) for games in (0, 2, 3, 4, 30)] == [0, 0, 300, 600, 86_400]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_recorded_duel_has_exactly_the_result_of_taking_turns(rules):
    rng = Random(27)
    for _ in range(12):
        game = dealt(rng, rules)
        hunts = [hunt(rng, game, seat) for seat in (0, 1)]
        match, own = against(game, hunts[1]), iter(hunts[0])
        while not match.status.is_over:
            match = match.fire(0, (next(own),), 1)
        in_turns, left = game, [iter(cells) for cells in hunts]
        while in_turns.winner is None:
            in_turns = in_turns.fire(in_turns.turn, (next(left[in_turns.turn]),))

        assert match.winner == in_turns.winner
        assert match.game.volleys[: len(in_turns.volleys)] == in_turns.volleys
        assert match.game.charts[1] == in_turns.charts[1]


@pytest.mark.parametrize("rules", RULE_SETS[4:])
def test_nothing_tells_a_recordings_length_or_a_shot_before_its_time(rules):
    rng = Random(28)

    def seen(match):
        refusals = []
        for move in (lambda: match.place(0, match.game.layouts[0]), lambda: match.take_hint(0), match.check_reviewable):
            try:
                move()
            except Refusal as refusal:
                refusals.append(str(refusal))
        onlookers = view_for(replace(match, visibility=Visibility.SITE), Viewer(sees=Visibility.SITE), 1, 1)
        return view_of(match, 0), onlookers, history_of(match, 0), refusals

    def play(match, cells):
        for cell in cells:
            match = match if match.status.is_over else match.fire(0, (cell,), 1)
        return match

    for _ in range(10):
        game = dealt(rng, rules)
        whole, own = hunt(rng, game, 1), hunt(rng, game, 0)
        own = own[: rng.choice([0, 1, rng.randrange(len(own)), len(own)])]
        one = play(against(game, whole), own)
        landed = whole[: one.game.charts[1].fired.bit_count()]
        other = play(against(game, hunt(rng, game, 1, landed), own_shots=len(landed) or 1), own)
        assert seen(other) == seen(one)
        if not one.status.is_over:
            assert seen(other.concede(0, Ending.RESIGNED, 2)) == seen(one.concede(0, Ending.RESIGNED, 2))


def test_the_computers_takeover_shows_with_its_first_shot():
    game = replace(dealt(Random(1), STANDARD), first=0)
    match = against(game, hunt(Random(2), game, 1), own_shots=2)
    misses = water(match, 0)
    assert view_of(fired(match, 0, misses[:2]), 0).takeover is None
    assert view_of(fired(match, 0, misses[:3]), 0).takeover == (2, Opponent.NORMAL)


def test_two_idle_days_lose_but_only_after_a_shot():
    game = dealt(Random(1), STANDARD)
    match = against(game, hunt(Random(2), game, 1))
    assert duel.on_the_clock(match, IDLE_S).status is Status.VOID
    match = match.fire(0, (0,), 1000)
    assert duel.on_the_clock(match, IDLE_S + 999) is match
    assert duel.on_the_clock(match, IDLE_S + 1000).winner == RECORDED_SEAT


def test_only_an_unhinted_hunt_of_some_length_at_a_dealt_fleet_can_be_played_against():
    def finished(rules=STANDARD, shots=17):
        match = Match(1, Opponent.SOLO, dealt(Random(1), rules), (Seat(ANN), Seat(Computer())), 0)
        volleys = [Volley(0, (cell,)) for cell in ships(match, 0)[:shots]]
        return replace(match, game=Game.set_up(rules, match.game.layouts, 0, volleys)).end(Ending.SUNK, 0, 1)

    assert can_be_played_against(finished(), 0)
    assert not can_be_played_against(finished(shots=16), 0)
    assert not can_be_played_against(finished().with_seat(0, hinted=True), 0)
    assert not can_be_played_against(finished().with_seat(1, arranged=True), 0)
    assert not can_be_played_against(finished(make_rules(turns="salvo")), 0)
    assert not can_be_played_against(replace(finished(), status=Status.LIVE), 0)
