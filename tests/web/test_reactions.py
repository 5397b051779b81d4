"""Saying something on the site."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.game.match.states import Pace
from bot.game.reactions import Reaction
from bot.service.live import watchers
from tests.i18n.pseudo import CYRILLIC, pseudo_languages
from tests.party.support import started
from tests.support.games import ANN, BOB, STANDARD, start_duel
from tests.web.browser import PHONE, accessibility_faults, button, cell
from tests.web.support import heard

BOBS_LUCK = [{"line": "\u2068Bob\u2069: 🍀 Good luck!", "number": 1}]


async def said(socket):
    async with asyncio.timeout(20):
        while "said" not in (message := await socket.receive_json()):
            pass
    return message["said"]


async def test_an_open_page_hears_it_without_a_poll(service, ann, bob, monkeypatch):
    monkeypatch.setattr(watchers, "POLL_S", 1000)
    duel, *_ = await start_duel(service)
    async with ann.following(f"game/{duel}") as socket:
        await heard(socket)
        await bob.post(f"games/{duel}/react", reaction="good_luck")
        assert await said(socket) == BOBS_LUCK


async def test_a_page_hears_another_process(service, second_service, ann):
    party_id = await started(service)
    async with ann.following(f"game/{party_id}") as socket:
        await heard(socket)
        await second_service.reactions.say(BOB, party_id, Reaction.GOOD_LUCK)
        assert await said(socket) == BOBS_LUCK


async def test_a_page_that_opens_later_hears_it(service, ann, monkeypatch):
    monkeypatch.setattr(watchers, "POLL_S", 1000)
    duel, *_ = await start_duel(service)
    await service.reactions.say(BOB, duel, Reaction.GOOD_LUCK)
    async with ann.following(f"game/{duel}") as socket:
        assert await said(socket) == BOBS_LUCK


async def test_each_reads_it_in_their_own_language(service, ann, bob, tmp_path):
    duel, *_ = await start_duel(service)
    await service.reactions.say(BOB, duel, Reaction.GOOD_LUCK)
    with pseudo_languages(tmp_path):
        await ann.post("settings", language=CYRILLIC)
        (translated,) = (await ann.get(f"games/{duel}/reactions"))["said"]
        assert "Good luck" not in translated["line"]
        assert (await bob.get(f"games/{duel}/reactions"))["said"] == BOBS_LUCK


async def test_no_other_words_can_be_said(service, ann):
    duel, *_ = await start_duel(service)
    status, reason = await ann.refusal(f"games/{duel}/react", reaction="you lose")
    assert status == 400
    assert reason.startswith("reaction:")


async def test_it_tells_nothing_of_a_rival_who_is_ahead(service, ann):
    game_id = (await service.duels.challenge(ANN, STANDARD, 86_400, BOB.person, Pace.OWN)).view.id
    await service.duels.accept(BOB, game_id)
    await service.games.fire(BOB, "A1")
    before = await ann.get(f"games/{game_id}")
    await service.games.fire(BOB, "A2")
    await service.reactions.say(BOB, game_id, Reaction.GOOD_LUCK)
    assert await ann.get(f"games/{game_id}") == before
    assert (await ann.get(f"games/{game_id}/reactions"))["said"] == BOBS_LUCK


@pytest.mark.slow
@pytest.mark.usefixtures("_axe")
async def test_on_a_phone_the_grid_stays_put(service, address, open_page):
    duel, *_ = await start_duel(service, rules=STANDARD)
    page = await open_page(await service.sign_in.new_link(ANN, duel), PHONE)
    place = await cell(page, 0).bounding_box()

    await service.reactions.say(BOB, duel, Reaction.GOOD_LUCK)
    await expect(page.locator(".said")).to_contain_text("Good luck!")
    assert await cell(page, 0).bounding_box() == place
    assert await accessibility_faults(page) == []

    await button(page, "Say something").tap()
    await button(page, "😊 Thanks!").tap()
    await expect(page.locator(".said")).to_contain_text("Thanks!")
    assert await cell(page, 0).bounding_box() == place
