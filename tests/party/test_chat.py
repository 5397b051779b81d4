import pytest

from bot.game.parsing.coordinates import cell_name
from tests.party.support import play_out, sure_hit
from tests.support.games import run_due
from tests.tournaments.test_chat import posted


async def begin(server, people, **options):
    """Returns the party's id, its message, and each player's private board."""
    host, *others = people
    message = await host.slash("party", **options)
    joined = [(await person.press(message, "Join")).aside for person in others]
    boards = [(await host.press(message, "Start")).aside, *joined]
    await run_due(server.service)
    (view,) = await server.service.parties.unfinished(host.actor)
    return view.id, message, boards


async def wait(server, clock, seconds):
    clock.advance(seconds)
    await run_due(server.service)


async def target_for(server, party_id, person):
    rules = (await server.service.parties.in_public(party_id)).rules
    return cell_name(rules, await sure_hit(server.service, party_id, person.actor.id))


async def test_one_message_gathers_plays_and_ends_and_private_boards_keep_up(server, clock, ann, bob, admin):
    people = ann, bob, admin
    party_id, message, boards = await begin(server, people)
    assert "*" not in message.grids[0]
    assert [board.grids[0].count("*") for board in boards] == [9, 9, 9]

    await ann.tap(boards[0], await target_for(server, party_id, ann))
    await wait(server, clock, 2)
    assert "Still to pick: Bob, Admin" in message.text
    await bob.tap(boards[1], await target_for(server, party_id, bob))
    boards[2] = await admin.fire(await target_for(server, party_id, admin))
    await wait(server, clock, 2)
    assert all("round 2" in seen.text for seen in (message, *boards))

    await play_out(server.service, party_id, [person.actor for person in people])
    await wait(server, clock, 2)
    assert "The winner" in message.text
    assert len(posted(server)) == 1
    assert (await ann.press(message, "Replay")).message.attachments[0].filename == "party.gif"
    assert "Parties: 1 played" in (await ann.slash("stats")).text


@pytest.mark.parametrize("style", ["text", "emoji", "picture"])
@pytest.mark.slow
async def test_twelve_long_names_fit_in_every_style(server, clock, admin, style):
    await admin.slash("admin setup", style=style)
    people = [server.join(f"**{number}** @everyone {'W' * 15}") for number in range(12)]
    party_id, message, boards = await begin(server, people)
    await play_out(server.service, party_id, [person.actor for person in people])
    await wait(server, clock, 2)
    assert "The winner" in message.text
    assert "The winner" in boards[5].text  # Reading checks the limits.


async def test_long_names_that_begin_alike_are_told_apart(server):
    _, message, _ = await begin(server, [server.join(f"[Northern Fleet] {name}") for name in ("Cleo", "Dev", "Emi")])
    assert [message.text.count(name) for name in ("Cleo", "Dev", "Emi")] == [2, 2, 2]  # The scores, and who is to pick.


async def test_a_deleted_message_is_posted_again(server, clock, ann, bob, admin):
    party_id, message, _ = await begin(server, (ann, bob, admin))
    server.env.backend.delete_message(server.channel.id, message.message.id)
    await ann.fire(await target_for(server, party_id, ann))
    await wait(server, clock, 2)
    (again,) = posted(server)
    assert "Still to pick: Bob, Admin" in again.text


@pytest.mark.parametrize(("round_time", "messages"), [("30s", 1), ("1h", 2)])
async def test_only_slow_rounds_call_those_who_have_yet_to_pick(server, clock, ann, bob, admin, round_time, messages):
    party_id, *_ = await begin(server, (ann, bob, admin), round=round_time)
    await ann.fire(await target_for(server, party_id, ann))
    await wait(server, clock, 26)
    last = posted(server)[-1].text
    assert len(posted(server)) == messages
    assert (f"<@{bob.actor.id}>" in last) == (messages == 2)
    assert f"<@{ann.actor.id}>" not in last


async def test_a_call_that_was_sent_but_not_recorded_is_not_sent_again(server, clock, ann, bob, admin, monkeypatch):
    async def die(*_):
        monkeypatch.undo()
        raise OSError

    clock.advance(days=-100)  # simcord dates its messages 1 January, and only later ones are searched.
    await begin(server, (ann, bob, admin), round="1h")
    monkeypatch.setattr(server.service.party_messages, "note_notice", die)
    for seconds in (26, 60):
        await wait(server, clock, seconds)
        assert sum("time to pick" in message.text for message in posted(server)) == 1


async def test_a_player_is_reported_from_the_last_screen(server, clock, ann, bob, admin):
    party_id, message, _ = await begin(server, (ann, bob, admin))
    await play_out(server.service, party_id, [person.actor for person in (ann, bob, admin)])
    await wait(server, clock, 2)
    question = await ann.press(await ann.press(message, "Block or report"), "Bob")
    assert "Reported and blocked" in (await ann.press(question, "Stalling")).text
    assert [each.player_id for each in await server.service.safety.reports()] == [bob.actor.id]
    assert "The winner" in message.text
    assert "You are not in this party" in (await server.join("Dev").press(message, "Block or report")).text
