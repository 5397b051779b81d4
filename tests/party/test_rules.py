from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai.party.picks import casual_pick
from bot.game.board.grid import cells_of, union
from bot.game.errors import Refusal
from bot.game.match.states import Ending, Person, Status
from bot.game.party import gathering, rounds
from bot.game.party.results import CELL_POINTS, places
from bot.game.party.round_time import parse_round_time
from bot.game.party.sea import deal
from bot.game.party.view import Doing, view_of_party

sizes, seeds = st.integers(3, 12), st.integers(0, 10_000)
few = settings(max_examples=15)


def gathered(people, computers=0):
    party = gathering.gather(1, Person(0), 30, 0, computers)
    for number in range(1, people):
        party = gathering.join(party, Person(number))
    return party


def begun(people=3, seed=0, computers=0):
    return gathering.start(gathered(people, computers), 0, Random(seed), 0)


def after_picks(party, picks):
    for seat, cell in picks:
        party = rounds.pick(party, seat, cell, 0)
    return party


def casual_picks(party, rng, seats=None):
    return [(seat, casual_pick(view_of_party(party, seat), rng)) for seat in (party.people if seats is None else seats)]


def after_rounds(party, count, rng):
    for _ in range(count):
        party = after_picks(party, casual_picks(party, rng))
    return party


def timed_out(party):
    return rounds.on_the_clock(party, party.clock.deadline)


def water(party):
    return cells_of(party.sea.chart.untried & ~union(party.sea.ships))


@given(sizes, seeds)
def test_fleets_are_alike_and_never_overlap(players, seed):
    sea = deal(players, Random(seed))
    assert union(sea.ships).bit_count() == sea.rules.fleet.cells
    assert len({tuple(map(int.bit_count, sea.fleet(seat))) for seat in range(players)}) == 1


@few
@given(sizes, seeds)
def test_the_order_of_picks_never_matters(players, seed):
    rng, party = Random(seed), begun(players, seed)
    while not party.status.is_over:
        picks = casual_picks(party, rng)
        party, shuffled = after_picks(party, picks), after_picks(party, rng.sample(picks, players))
        assert party == shuffled


@few
@given(sizes, seeds, st.floats(0, 0.9))
def test_every_party_ends_and_its_points_add_up(players, seed, laziness):
    rng, party = Random(seed), begun(players, seed)
    for number in range(party.sea.rules.grid.size * rounds.SILENT_ROUNDS):
        for seat in party.people:
            if len(party.sea.rounds) == number and rng.random() > laziness:
                party = after_picks(party, casual_picks(party, rng, [seat]))
        if len(party.sea.rounds) == number:
            party = timed_out(party)
        if party.status.is_over:
            break
    assert party.status.is_over
    hits = [landing for landings in party.sea.results for landing in landings if landing.hit]
    rounded_off = sum(CELL_POINTS % len(landing.shooters) for landing in hits)
    assert sum(party.sea.final_points) + rounded_off == CELL_POINTS * party.sea.rules.fleet.cells
    assert all(landing.hit.owner not in landing.shooters for landing in hits)


def with_others_secrets_changed(party, seat, rng):
    """The same party as far as `seat` can tell: others' unharmed ships lie elsewhere, and their picks differ."""
    sea, ships = party.sea, list(party.sea.ships)
    for number, ship in enumerate(sea.ships):
        if not ship & sea.chart.struck and (seat is None or ship not in sea.fleet(seat)):
            free = sea.chart.untried & ~union(ships) | ship
            ships[number] = rng.choice(sea.rules.grid.placements_within(ship.bit_count(), free))
    changed = replace(party, sea=replace(sea, ships=tuple(ships)))
    for other, each in enumerate(party.seats):
        if each.aim and other != seat:
            changed = changed.with_seat(other, aim=(rng.choice(water(changed)),))
    return changed


def answer_to(party, seat, cell):
    try:
        return view_of_party(rounds.pick(party, seat, cell, 0), seat)
    except Refusal as refusal:
        return str(refusal)


@few
@given(sizes, seeds, st.integers(0, 3))
def test_no_view_or_refusal_depends_on_another_players_secrets(players, seed, played):
    rng = Random(seed)
    party = after_rounds(begun(players, seed), played, rng)
    party = after_picks(party, casual_picks(party, rng, range(2, players)))
    assert view_of_party(party, None) == view_of_party(with_others_secrets_changed(party, None, rng), None)
    other = with_others_secrets_changed(party, 0, rng)
    assert other != party
    for cell in range(-1, party.sea.rules.grid.size + 1):
        assert answer_to(party, 0, cell) == answer_to(other, 0, cell)


def test_a_shared_hit_shares_its_points_and_names_its_owner():
    party = begun(4)
    first, second = cells_of(party.sea.fleet(3)[-1])
    party = after_picks(party, [(0, first), (1, first), (2, second), (3, water(party)[0])])
    view = view_of_party(party, None)
    assert [player.points for player in view.players] == [570, 570, 600, 420]
    assert [player.points_afloat for player in view.players] == [540, 540, 540, 420]
    assert [player.place for player in view.players] == [2, 2, 1, 4]
    assert [(landing.hit.owner, landing.hit.sank) for landing in view.last_round if landing.hit] == [(3, True)] * 2


def test_a_pick_can_change_and_own_or_spent_cells_are_refused():
    party = begun()
    first, second, third = water(party)[:3]
    party = after_picks(party, [(0, first), (0, second), (1, third), (2, third)])
    assert party.sea.rounds == ((second, third, third),)
    assert "fired at already" in answer_to(party, 0, third)
    assert "Your own ship" in answer_to(party, 0, cells_of(party.sea.fleet(0)[0])[0])


def test_after_two_missed_rounds_nobody_waits_until_they_pick_again():
    party = begun()
    for _ in range(2):
        party = after_picks(party, [(0, water(party)[0]), (1, water(party)[0])])
        assert party.awaited == {2}
        party = timed_out(party)
    assert view_of_party(party, None).players[2].doing is Doing.ABSENT
    party = after_picks(party, [(0, water(party)[0]), (1, water(party)[0])])
    assert len(party.sea.rounds) == 3
    party = after_picks(party, [(seat, water(party)[0]) for seat in (2, 0, 1)])
    assert party.awaited == {0, 1, 2}


@pytest.mark.parametrize(("played", "status"), [(0, Status.VOID), (1, Status.FINISHED)])
def test_three_rounds_without_a_persons_pick_end_it(played, status):
    rng, party = Random(1), begun(2, computers=1)
    party = after_rounds(party, played, rng)
    for _ in range(3):
        assert party.status is Status.LIVE
        party = timed_out(after_picks(party, casual_picks(party, rng, party.computers)))
    assert party.status == status
    assert party.ending == Ending.TIMED_OUT


def test_leaving_lands_a_round_that_waited_only_for_the_leaver():
    party = begun()
    party = rounds.leave(after_picks(party, [(1, water(party)[0]), (2, water(party)[0])]), 0, 0)
    assert len(party.sea.rounds) == 1
    assert party.host == 1
    assert party.awaited == {1, 2}
    assert rounds.leave(rounds.leave(party, 1, 0), 2, 0).status is Status.VOID
    assert places([90, 10, 10, 5], left={0}) == [4, 1, 1, 3]


def test_the_host_leads_until_they_have_stayed_away():
    party = gathered(3)
    with pytest.raises(Refusal, match="up to the host"):
        gathering.start(party, 1, Random(0), 119)
    with pytest.raises(Refusal, match="Join the party first"):
        gathering.start(party, 99, Random(0), 120)
    with pytest.raises(Refusal, match="needs 3 players"):
        gathering.start(gathered(2), 0, Random(0), 0)
    assert gathering.start(party, 1, Random(0), 120).status is Status.LIVE
    assert gathering.start(rounds.leave(gathered(4), 0, 0), 1, Random(0), 0).status is Status.LIVE
    assert timed_out(party).ending is Ending.EXPIRED


def test_a_computer_gives_up_its_seat_in_a_full_party():
    party = gathering.join(gathered(11, computers=1), Person(11))
    assert len(party.people) == 12
    assert party.computers == []
    with pytest.raises(Refusal, match="full"):
        gathering.join(party, Person(12))


def test_round_times():
    assert [parse_round_time(text) for text in ("45", "30 seconds", "5m", "1 day")] == [45, 30, 300, 86_400]
    for text in ("5", "2d", "soon"):
        with pytest.raises(Refusal):
            parse_round_time(text)
