"""Play again keeps the table."""

import asyncio

import pytest

from bot.game.errors import NotNow
from bot.game.match.states import PlayerKind, Status
from bot.service.core.actor import Actor
from bot.service.core.views import NO_CHANNEL
from tests.party.support import play_out, started, sure_hit
from tests.party.test_chat import begin, target_for, wait
from tests.support.games import ANN, BOB, CAT, GUILD, query, run_due
from tests.tournaments.support import ADMIN
from tests.tournaments.test_chat import posted

DEV = ANN._replace(id=6004, name="Dev")
GUS = Actor(50, "Gus", NO_CHANNEL, kind=PlayerKind.GUEST)
TRIO = ANN, BOB, CAT


def names(view):
    return [player.person.name if player.person else "computer" for player in view.players]


async def played(service, **options):
    return await play_out(service, await started(service, **options), TRIO)


async def again(service, player, party_id):
    return (await service.parties.again(player, party_id)).view


async def pass_time(service, clock, seconds):
    clock.advance(seconds)
    await run_due(service)


def key_of(view, name):
    return next(key for seat, key in view.evening.removable if names(view)[seat] == name)


async def test_one_tap_keeps_the_players_their_host_the_computers_and_the_time(service, clock):
    second = await again(service, CAT, (await played(service, computers=1, round_s=45)).id)
    assert names(second) == ["Ann", "Bob", "Cat", "computer"]
    assert second.round_s == 45
    await pass_time(service, clock, 45)
    assert await service.parties.status(second.id) is Status.LIVE


async def test_the_score_adds_up_over_three_parties_and_two_processes(service, second_service):
    results = [await played(service)]
    assert results[0].evening.scores == ()
    for host in (second_service, service):
        party = await again(host, BOB, results[0].id)
        await host.parties.start(ANN, party.id)
        results.append(await play_out(host, party.id, TRIO))
    totals = {seat: sum(result.players[seat].points for result in results) for seat in range(3)}
    assert dict(results[-1].evening.scores) == totals


async def test_presses_at_once_gather_one_party(service, second_service):
    first = await played(service)
    presses = (service, ANN), (service, ANN), (second_service, BOB), (service, CAT)
    answers = await asyncio.gather(*(host.parties.again(player, first.id) for host, player in presses))
    assert len({answer.view.id for answer in answers}) == 1
    assert [answer.is_new for answer in answers].count(True) == 1


async def test_it_waits_when_too_many_sit_out(service, clock):
    second = await again(service, ANN, (await played(service)).id)
    await service.parties.leave(BOB, second.id)
    await pass_time(service, clock, 30)
    assert await service.parties.status(second.id) is Status.CHALLENGE


async def test_whoever_picked_nothing_is_left_out(service, clock):
    party_id = await started(service, (*TRIO, DEV))
    for _ in range(2):
        for player in TRIO:
            await service.parties.pick(player, party_id, await sure_hit(service, party_id, player.id))
        await pass_time(service, clock, 30)
    await play_out(service, party_id, TRIO)
    assert names(await again(service, ANN, party_id)) == ["Ann", "Bob", "Cat"]


@pytest.mark.parametrize("reason", ["blocked", "banned", "forgotten"])
async def test_no_seat_is_kept_for_somebody_who_was(service, reason):
    first = await played(service)
    if reason == "blocked":
        await service.safety.block_in_party(BOB, first.id, 2)
    elif reason == "banned":
        await service.admin.ban(ADMIN, GUILD, CAT.id)
    else:
        await service.account.forget(CAT)
    assert names(await again(service, ANN, first.id)) == ["Ann", "Bob"]


async def test_the_next_day_is_a_new_evening(service, clock):
    first = await played(service)
    clock.advance(days=1)
    second = await again(service, BOB, first.id)
    assert names(second) == ["Bob"]
    assert second.evening.scores == ()


async def test_a_late_guest_watches_and_the_first_link_lasts_the_evening(service):
    first = await started(service)
    secret = await service.invitations.create(ANN, first)
    await play_out(service, first, TRIO)
    second = await again(service, ANN, first)
    await service.parties.start(ANN, second.id)
    assert [await service.invitations.accept(GUS, secret) for _ in range(2)] == [second.id] * 2
    assert (await service.parties.in_public(second.id)).evening.waiting == 1
    await play_out(service, second.id, TRIO)
    assert names(await again(service, ANN, second.id)) == ["Ann", "Bob", "Cat", "Gus"]


async def test_somebody_who_waits_can_be_forgotten(service):
    party_id = await started(service)
    await service.parties.join(DEV, party_id)
    await service.account.forget(DEV)
    assert (await service.parties.in_public(party_id)).evening.waiting == 0
    assert await query(service, "SELECT * FROM party_attendees") == []


async def test_a_late_press_in_an_activity_joins_the_same_evening(service):
    party = await service.parties.gather(ANN, 30, "activity")
    for player in (BOB, CAT):
        await service.parties.gather(player, 30, "activity")
    await service.parties.start(ANN, party.id)
    assert (await service.parties.gather(DEV, 30, "activity")).evening.is_waiting


async def test_a_removed_guest_stays_out_and_a_double_tap_removes_nobody_else(service):
    party_id = (await service.parties.gather(ANN)).id
    secret = await service.invitations.create(ANN, party_id)
    await service.invitations.accept(GUS, secret)
    for player in (BOB, CAT):
        await service.parties.join(player, party_id)
    key = key_of(await service.parties.own(ANN, party_id), "Gus")
    with pytest.raises(NotNow, match="Only the party's host"):
        await service.parties.remove(BOB, party_id, key)
    for _ in range(2):
        assert names(await service.parties.remove(ANN, party_id, key)) == ["Ann", "Bob", "Cat"]
    await service.parties.start(ANN, party_id)
    await play_out(service, party_id, TRIO)
    await again(service, ANN, party_id)
    with pytest.raises(NotNow, match="removed you"):
        await service.invitations.accept(GUS, secret)


async def test_an_outsider_seats_no_member_until_one_agrees(service):
    party_id = (await service.parties.gather(ANN)).id
    await service.party_messages.note(await service.parties.in_public(party_id), ANN.channel, 5, None)
    await service.parties.join(BOB, party_id)
    await service.invitations.accept(GUS, await service.invitations.create(ANN, party_id))
    await service.parties.start(ANN, party_id)
    await play_out(service, party_id, (ANN, BOB, GUS))
    assert names(await again(service, GUS, party_id)) == ["Gus"]
    agreed = await again(service, BOB, party_id)
    assert names(agreed) == ["Ann", "Bob", "Gus"]
    assert agreed.evening.starts_by_itself


async def test_an_evening_in_discord(server, clock, ann, bob, admin):
    people, dev = (ann, bob, admin), server.join("Dev")
    party_id, message, boards = await begin(server, people)
    assert "a seat in the next" in (await dev.press(message, "Join the next party")).aside.text
    await play_out(server.service, party_id, [person.actor for person in people])
    await wait(server, clock, 2)

    for _ in range(2):
        await ann.press(message, "Play again")
    await wait(server, clock, 2)
    _, second = posted(server)
    assert "This evening: " in second.text
    assert "Ann, Bob, Admin, Dev" in second.text
    assert "You have left" in (await admin.press(boards[2], "Sit out")).text

    await wait(server, clock, 30)
    await wait(server, clock, 2)
    assert "round 1" in boards[1].text
    (view,) = await server.service.parties.unfinished(bob.actor)
    for person in (bob, dev):
        assert "You picked" in (await person.fire(await target_for(server, view.id, person))).text
    assert "Removed." in (await ann.press(await ann.press(second, "Remove a player"), "Dev")).text
    assert "removed you" in (await dev.press(second, "Join the next party")).text
