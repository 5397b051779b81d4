"""In a brisk party, the few who have yet to pick get only seconds more."""

from random import Random

import pytest

from bot.game.match.states import Person
from bot.game.party import gathering, rounds
from tests.party.support import started
from tests.party.test_chat import begin, target_for, wait
from tests.party.test_rules import after_picks, begun, timed_out, water
from tests.party.test_service import pick
from tests.support.games import ANN, BOB, run_due, run_scheduler_once


def picked(party, seats, now):
    for seat in seats:
        party = rounds.pick(party, seat, water(party)[0], now)
    return party


@pytest.mark.parametrize(("people", "most"), [(3, 2), (4, 3), (5, 3), (12, 7)])
def test_it_comes_once_more_than_half_have_picked(people, most):
    party = picked(begun(people), range(most - 1), 8)
    assert party.clock.deadline == 30
    assert picked(party, [most - 1], 8).clock.deadline == 13


@pytest.mark.parametrize(("now", "deadline"), [(1, 10), (28, 30)])
def test_it_leaves_a_round_ten_seconds_and_never_lengthens_one(now, deadline):
    assert picked(begun(), [0, 1], now).clock.deadline == deadline


def test_computers_hurry_nobody():
    party = begun(2, computers=3)
    assert not picked(party, [*party.computers, 0], 8).is_last_call


def test_a_longer_round_has_none():
    party = gathering.gather(1, Person(0), 31, 0)
    for number in (1, 2):
        party = gathering.join(party, Person(number))
    party = gathering.start(party, 0, Random(0), 0)
    assert picked(party, [0, 1], 8).clock.deadline == 31


def test_it_ends_with_its_round():
    party = timed_out(picked(begun(), [0, 1], 8))
    assert not party.is_last_call
    assert party.clock.deadline == 13 + 30


def test_leaving_can_bring_it():
    party = picked(begun(4), [0, 1], 8)
    assert rounds.leave(party, 3, 9).clock.deadline == 14


def test_a_pick_in_time_counts():
    party = picked(begun(), [0, 1], 8)
    cell = water(party)[1]
    assert after_picks(party, [(2, cell)]).sea.rounds[0][2] == cell


async def test_an_outage_gives_the_time_back_and_a_changed_pick_does_not_take_it(service, second_service, clock):
    await run_scheduler_once(service)
    party_id = await started(service)
    await pick(service, party_id, ANN, BOB)
    clock.advance(3600)
    await run_scheduler_once(second_service)
    await run_due(second_service)
    party = await second_service.store.load_party(party_id)
    view = await second_service.parties.pick(ANN, party_id, water(party)[0])
    assert view.is_last_call
    assert view.deadline == second_service.store.now() + 10


async def test_discord_tells_the_last_player_and_leaves_their_keys_alone(server, clock, ann, bob, admin):
    party_id, message, boards = await begin(server, (ann, bob, admin))
    await admin.press(boards[2], "C")
    keys = boards[2].buttons
    for person in (ann, bob):
        await person.fire(await target_for(server, party_id, person))
    await wait(server, clock, 2)
    assert "Last call" in message.text
    assert "Last call" in boards[2].text
    assert boards[2].buttons == keys

    await wait(server, clock, 8)
    await wait(server, clock, 2)
    assert "**You did not pick in time.**" in boards[2].text
    assert "Last call" not in boards[2].text
    assert boards[2].buttons != keys
