"""Saying something from a last screen in Discord."""

import pytest

from bot.game.reactions import Reaction
from tests.party.support import play_out
from tests.party.test_chat import begin, wait
from tests.support.games import run_due
from tests.tournaments.test_chat import posted

GOOD_GAME = "🤝 Good game!"


@pytest.fixture
async def last_screen(server, ann, bob):
    board = await bob.press(await ann.slash("duel", rows=2, cols=2, fleet="1"), "Accept")
    for person in (ann, bob):
        await person.press(board, "Ready")
    (view,) = await server.service.games.live(ann.actor)
    return await (bob if view.turn else ann).sink_everything()


async def test_a_rival_reads_it_in_private(server, ann, bob, last_screen):
    in_public = [message.text for message in posted(server)]
    await ann.press(await ann.press(last_screen, "Say something"), GOOD_GAME)
    await run_due(server.service)
    heard = await bob.press(last_screen, "Say something")
    assert heard.text == f"Ann: {GOOD_GAME}"
    assert heard.private
    assert [message.text for message in posted(server)] == in_public


async def test_refresh_shows_an_answer(ann, bob, last_screen):
    own = await ann.press(last_screen, "Say something")
    assert own.text == "Nobody has said anything yet."
    await bob.press(await bob.press(last_screen, "Say something"), GOOD_GAME)
    await ann.press(own, "Refresh")
    assert own.text == f"Bob: {GOOD_GAME}"


async def test_a_finished_duel_that_is_opened_again_shows_what_the_rival_said(ann, bob, last_screen):
    await bob.press(await bob.press(last_screen, "Say something"), GOOD_GAME)
    assert f"Bob: {GOOD_GAME}" in (await ann.slash("board")).text


async def test_a_partys_private_last_screen_shows_what_the_others_said(server, clock, ann, bob, admin):
    party_id, message, boards = await begin(server, (ann, bob, admin))
    assert "Say something" not in message.buttons
    await server.service.reactions.say(bob.actor, party_id, Reaction.NICE_SHOT)
    await play_out(server.service, party_id, [person.actor for person in (ann, bob, admin)])
    await wait(server, clock, 2)
    assert "Bob: 🎯 Nice shot!" in boards[0].text
    assert "Nice shot" not in message.text
    assert "Only the players" in (await server.join("Dev").press(message, "Say something")).text
