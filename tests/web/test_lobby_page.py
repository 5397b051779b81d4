"""Finding an opponent, recordings and shared hunts, on a phone."""

import pytest
from playwright.async_api import expect

from bot.game.match.match import TIME_TO_PLACE_S
from bot.service.lobby.searching import WAIT_S
from tests.lobby.support import EVE, FAY, hunt, recorded
from tests.support.games import ANN, BOB, STANDARD, win
from tests.web.browser import PHONE, button, cell, game_id, link
from tests.web.support import eventually, on_sqlite_alone
from tests.web.test_lobby import own_pace_duel, pass_time

pytestmark = on_sqlite_alone(pytest.mark.slow)


@pytest.fixture
async def page(service, address, open_page):
    return await open_page(await service.sign_in.new_link(ANN), PHONE)


async def test_one_recording_leads_to_the_next_and_a_double_tap_begins_one_game(service, page):
    await recorded(service, EVE)
    await recorded(service, FAY, misses=1)
    await button(page, "Find an opponent").dblclick()
    await expect(page.get_by_text("is not here")).to_be_in_viewport()
    first = game_id(page)
    await hunt(service, ANN, first)
    await expect(button(page, "Find another")).to_be_in_viewport()
    await button(page, "Find another").dblclick()
    await expect(page.get_by_text("is not here")).to_be_visible()
    (second,) = await service.games.live(ANN)
    assert game_id(page) == second.id != first
    assert not second.target.chart.fired


async def test_a_wait_runs_out_is_stopped_and_ends_with_a_rival_who_gives_way(service, clock, page):
    await recorded(service, EVE)
    await button(page, "Wait for a live rival").dblclick()
    await expect(link(page, "Stop waiting")).to_be_visible()
    await link(page, "Stop waiting").tap()
    await eventually(lambda: service.lobby.waiting(ANN.id), None)
    await button(page, "Wait for a live rival").tap()
    await link(page, "Stop waiting").wait_for()
    await pass_time(service, clock, WAIT_S)
    await expect(page.get_by_text("Nobody came this time.")).to_be_visible()
    await button(page, "Wait for a live rival").tap()
    await link(page, "Stop waiting").wait_for()
    await service.lobby.search(BOB)
    await button(page, "Ready").tap()
    await expect(button(page, "Ready")).to_be_hidden()
    await pass_time(service, clock, 61, 0)
    await expect(page.get_by_role("heading", name="Recording of")).to_be_visible()
    await expect(page.locator("#toast")).to_contain_text("rival")


async def test_a_visitor_plays_against_a_shared_game_on_a_site_for_the_invited(service, ann, open_page):
    won = await win(service, ANN, STANDARD, misses=4)
    page = await open_page((await ann.post(f"games/{won.id}/share"))["link"], PHONE)
    await expect(button(page, "Play against this game")).to_be_in_viewport()
    await button(page, "Play against this game").dblclick()
    await expect(page.get_by_role("heading", name="Recording of")).to_be_visible()
    await cell(page, 0).tap()
    await expect(cell(page, 0)).not_to_have_attribute("data-mark", "")


async def test_a_board_opens_once_the_rival_has_placed_and_home_tells_how_it_ended(service, clock, page):
    await recorded(service, ANN)
    await recorded(service, EVE, misses=0)
    duel = await own_pace_duel(service)
    await page.get_by_role("link", name="Duel with").first.tap()
    await expect(page.get_by_text("is placing their ships").first).to_be_in_viewport()
    await pass_time(service, clock, TIME_TO_PLACE_S)
    await page.locator(".badge.yours").wait_for()
    await link(page, "Home").tap()
    await link(page, "Ratings").wait_for()
    await hunt(service, ANN, duel, misses=3)
    await pass_time(service, clock, 2 * 86_400, 86_400)
    await expect(page.get_by_text("While you were away")).to_be_in_viewport()
    await page.get_by_role("link", name="ran out of time").tap()
    await expect(link(page, "Review")).to_be_visible()
    await link(page, "Home").tap()
    await link(page, "Ratings").wait_for()
    await expect(page.get_by_text("While you were away")).to_be_hidden()
