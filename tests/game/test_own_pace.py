"""The rules of a duel at one's own pace, held against those of taking turns."""

from dataclasses import replace
from random import Random

import pytest

from bot.game.board.grid import cells_of, union
from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import AlreadyTried, IncorrectInput, NotNow
from bot.game.match import duel, own_pace
from bot.game.match.game import Game
from bot.game.match.hunts import when_won
from bot.game.match.match import TIME_TO_PLACE_S, Match
from bot.game.match.recorded import hunt_of
from bot.game.match.states import Ending, Open, Pace, Person, Seat, Status, Visibility
from bot.game.match.view import history_of, view_of
from bot.game.match.viewers import AUDIENCE, view_for
from bot.game.placing.placement import random_layout

ANN, BOB = PEOPLE = Person(1, "Ann"), Person(2, "Bob")
DEADLINE = 10_000
SMALL = make_rules(4, 4, fleet="2,2")
RULE_SETS = [
    make_rules(*board, fleet=fleet, turns=turns, spacing=spacing)
    for board, fleet in (((2, 2), "1"), ((5, 5), "3,2,1"), ((10, 10), "classic"))
    for turns in ("alternate", "streak")
    for spacing in (False, True)
]


def dealt(rng, rules=SMALL):
    return Game.set_up(rules, (random_layout(rules, rng), random_layout(rules, rng)), rng.randrange(2))


def paired(game):
    return replace(own_pace.pair(1, game, PEOPLE, DEADLINE, 0, opened_by=None), visibility=Visibility.AUDIENCE)


def hunt(rng, game, seat, begun=()):
    """Random legal shots that sink the rival's fleet."""
    layout, cells = game.layouts[1 - seat], list(begun)
    chart = game.charts[seat].after(tuple(begun), layout)
    while chart.afloat:
        cells.append(rng.choice(list(cells_of(chart.untried))))
        chart = chart.after((cells[-1],), layout)
    return cells


def fired(match, seat, cells):
    for cell in cells:
        match = match.fire(seat, (cell,), 1)
    return match


def ships(match, seat):
    return list(cells_of(union(match.game.layouts[1 - seat])))


def water(match, seat):
    return [cell for cell in range(match.game.rules.grid.size) if cell not in ships(match, seat)]


def timed_out(match):
    return duel.on_the_clock(duel.on_the_clock(match, duel.due_at(match)), match.clock.deadline)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_order_of_play_gives_the_game_of_taking_turns(rules):
    rng = Random(21)
    for eagerness in (0, 0.2, 0.5, 0.8, 1) * 2:
        game = dealt(rng, rules)
        hunts = [hunt(rng, game, seat) for seat in (0, 1)]
        own, left = paired(game), [iter(cells) for cells in hunts]
        while not own.status.is_over:
            seat = int(rng.random() < eagerness)
            seat = seat if own.may_fire(seat) else 1 - seat
            own = own.fire(seat, (next(left[seat]),), 1)
        unfired = left
        live, left = Match(1, Opponent.DUEL, game, own.seats, 0), [iter(cells) for cells in hunts]
        while not live.status.is_over:
            live = live.fire(live.game.turn, (next(left[live.game.turn]),), 1)

        assert when_won(own.game, own.winner) == live.game
        assert own.winner == live.winner
        assert own.ending == Ending.SUNK
        assert history_of(own, 0).volleys[: len(live.game.volleys)] == history_of(live, 0).volleys
        for seat in (0, 1):  # Every shot that was fired is kept.
            assert [*hunt_of(own, seat).shots, *unfired[seat]] == hunts[seat]


@pytest.mark.parametrize("rules", RULE_SETS[4:])
def test_no_view_depends_on_a_shot_that_the_slower_player_has_not_reached(rules):
    rng = Random(22)
    for _ in range(10):
        game, leader = dealt(rng, rules), rng.randrange(2)
        slower = 1 - leader
        whole, behind = hunt(rng, game, leader), hunt(rng, game, slower)
        behind = behind[: rng.choice([0, 1, rng.randrange(len(behind)), len(behind)])]

        def played(cells, game=game, leader=leader, behind=behind):
            match = fired(paired(game), leader, cells)
            for cell in behind:
                match = match if match.status.is_over else match.fire(1 - leader, (cell,), 1)
            return replace(match, version=len(cells))

        one = played(whole)
        if one.status.is_over:  # The result shows both hunts.
            continue
        reached = whole[: max(1, one.game.charts[leader].fired.bit_count())]
        for other in played(reached), played(hunt(rng, game, leader, reached)):
            assert view_of(other, slower) == view_of(one, slower)
            assert view_for(other, AUDIENCE, 1) == view_for(one, AUDIENCE, 1)


def test_the_slower_player_sees_one_shot_for_each_of_their_own_until_the_deciding_one():
    match = paired(replace(dealt(Random(1)), first=1))
    match = fired(match, 0, ships(match, 0))
    assert view_of(match, 0).awaits(0) is False
    assert view_of(match, 0).target.chart.afloat == ()
    assert not view_of(match, 1).boards[1].chart.fired
    with pytest.raises(NotNow, match="Your hunt is done"):
        fired(match, 0, water(match, 0))

    for count, cell in enumerate(water(match, 1)[:4], 1):
        assert match.status is Status.LIVE
        before, match = view_of(match, 1), fired(match, 1, [cell])
        view = view_of(match, 1)
        assert view.boards[1].chart.fired.bit_count() == count
        assert [shot.seat for shot in view.recent] == [1, 0]
        assert view.version > before.version
    assert match.winner == 0


def test_a_salvo_is_refused_with_the_reason():
    game = dealt(Random(1), make_rules(turns="salvo"))
    with pytest.raises(IncorrectInput, match="depends on your rival's hits"):
        paired(game)
    with pytest.raises(IncorrectInput, match="depends on your rival's hits"):
        duel.challenge(1, game, (Seat(ANN), Seat(BOB)), DEADLINE, 0, Pace.OWN)


def test_a_shot_ahead_cannot_be_repeated_and_fixes_both_fleets():
    match = fired(paired(dealt(Random(1))), 0, [3])
    with pytest.raises(AlreadyTried):
        fired(match, 0, [3])
    for seat in (0, 1):
        assert not view_of(match, seat).can_place
        with pytest.raises(NotNow, match="cannot move"):
            match.place(seat, match.game.layouts[0])


def test_whoever_accepts_may_fire_at_once_and_has_a_moment_to_place():
    challenge = duel.challenge(1, dealt(Random(1)), (Seat(ANN), Seat(Open())), DEADLINE, 0, Pace.OWN)
    match = duel.accept(challenge, BOB, 0)
    with pytest.raises(NotNow, match="placing their ships"):
        fired(match, 0, [0])
    assert duel.on_the_clock(match, TIME_TO_PLACE_S - 1).awaited == {1}
    assert duel.on_the_clock(match, TIME_TO_PLACE_S).awaited == {0, 1}
    assert duel.ready(match, 1, 0).awaited == {0, 1}
    assert fired(fired(match, 1, [0]), 0, [0]).clock.deadline == DEADLINE


def test_somebody_who_never_fires_loses_nothing_and_gives_nothing():
    match = paired(dealt(Random(1)))
    match = fired(match, 0, ships(match, 0))
    assert timed_out(match).status is Status.VOID
    assert match.concede(1, Ending.RESIGNED, 2).status is Status.VOID
    assert timed_out(replace(match, tournament_id=5)).winner == 0


def test_quitting_after_a_shot_is_a_loss():
    match = paired(dealt(Random(1)))
    match = fired(match, 0, water(match, 0)[:5])
    assert duel.leave(match, ANN.id, 2).winner == 1
    assert timed_out(fired(match, 1, water(match, 1)[:2])).winner == 0
    assert timed_out(fired(match, 1, water(match, 1)[:7])).winner == 1
