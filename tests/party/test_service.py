import asyncio

import pytest

from bot.game.errors import NotNow
from bot.game.match.states import Ending, Status
from bot.game.party.view import Doing
from bot.service.party.parties import RoundIsOver
from tests.party.support import play_out, started, sure_hit
from tests.support.games import ANN, BOB, CAT, GUILD, query, run_due, run_scheduler_once
from tests.tournaments.support import ADMIN


async def pick(service, party_id, *players):
    for player in players:
        view = await service.parties.pick(player, party_id, await sure_hit(service, party_id, player.id))
    return view


async def test_two_friends_and_a_computer_finish_and_move_no_table(service):
    view = await play_out(service, await started(service, (ANN, BOB), computers=1), (ANN, BOB))
    assert await service.parties.record(ANN.id, GUILD) == (1, int(view.players[0].place == 1))
    assert await query(service, "SELECT * FROM standings") == []


async def test_an_answered_pick_outlives_its_process(service, second_service):
    party_id = await started(service)
    picked = (await pick(service, party_id, ANN)).pick
    landed = (await pick(second_service, party_id, BOB, CAT)).last_round
    assert [landing.cell for landing in landed if 0 in landing.shooters] == [picked]


async def test_picks_at_the_same_moment_on_two_processes_all_land_once(service, second_service):
    players = [ANN._replace(id=6000 + number) for number in range(8)]
    party_id = await started(service, players)
    await asyncio.gather(*(pick((service, second_service)[n % 2], party_id, each) for n, each in enumerate(players)))
    (landed,) = (await service.parties.in_public(party_id)).rounds
    assert sorted(seat for landing in landed for seat in landing.shooters) == list(range(8))


async def test_a_pick_for_a_round_that_has_ended_is_refused(service):
    party_id = await started(service)
    await pick(service, party_id, ANN, BOB, CAT)
    with pytest.raises(RoundIsOver):
        await service.parties.pick(ANN, party_id, await sure_hit(service, party_id, ANN.id), 0)


@pytest.mark.parametrize("way", ["leaves", "is forgotten", "is banned"])
async def test_it_goes_on_without_a_host_who(service, way):
    party_id = await started(service)
    await pick(service, party_id, BOB, CAT)
    if way == "leaves":
        await service.parties.leave(ANN, party_id)
    elif way == "is forgotten":
        await service.account.forget(ANN)
    else:
        await service.admin.ban(ADMIN, GUILD, ANN.id)
        await pick(service, party_id, ANN)
    await run_due(service)
    assert len((await service.parties.in_public(party_id)).rounds) == 1
    view = await play_out(service, party_id, (ANN, BOB, CAT) if way == "is banned" else (BOB, CAT))
    assert view.status == Status.FINISHED
    assert (view.players[0].person is None) == (way == "is forgotten")


async def test_nobody_waits_for_an_absentee_and_silence_ends_it(service, clock):
    party_id = await started(service)
    for _ in range(2):
        await pick(service, party_id, ANN, BOB)
        clock.advance(30)
        await run_due(service)
    view = await pick(service, party_id, ANN, BOB)
    assert len(view.rounds) == 3
    assert view.players[2].doing == Doing.ABSENT
    for _ in range(3):
        clock.advance(30)
        await run_due(service)
    assert (await service.parties.in_public(party_id)).ending is Ending.TIMED_OUT


async def test_an_outage_costs_no_round(service, second_service, clock):
    await run_scheduler_once(service)
    party_id = await started(service)
    await pick(service, party_id, ANN)
    clock.advance(3600)
    await run_scheduler_once(second_service)
    await run_due(second_service)
    view = await second_service.parties.in_public(party_id)
    assert view.rounds == ()
    assert view.deadline > service.store.now()


async def test_an_absent_host_holds_nobody_up_and_an_unstarted_party_expires(service, clock):
    party_id, forgotten = [(await service.parties.gather(host)).id for host in (ANN, BOB)]
    for player in (BOB, CAT):
        await service.parties.join(player, party_id)
    with pytest.raises(NotNow, match="up to the host"):
        await service.parties.start(BOB, party_id)
    clock.advance(120)
    assert (await service.parties.start(BOB, party_id)).status is Status.LIVE
    clock.advance(1800)
    await run_due(service)
    assert (await service.parties.in_public(forgotten)).ending is Ending.EXPIRED
