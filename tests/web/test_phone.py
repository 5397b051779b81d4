"""The page under a finger, at 390×720."""

import pytest
from playwright.async_api import expect

from bot.game.board.rules import Opponent, make_rules
from tests.party.support import started
from tests.support.games import ANN, BOB, STANDARD, win
from tests.web.browser import PHONE, button, cell, fire, game_id, link, route_shots, shots_shown
from tests.web.support import hidden_cells, on_sqlite_alone
from tests.web.test_page import game_page, volleys  # noqa: F401

pytestmark = on_sqlite_alone(pytest.mark.slow)

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
# Both are made before either is handled, so that a busy machine cannot stretch the gap.
DOUBLE_TAP = """([x, y, drift]) => {
    const tapAt = clientX => new MouseEvent("click", {bubbles: true, detail: 1, clientX, clientY: y});
    const taps = [tapAt(x), tapAt(x + drift)];
    for (const tap of taps) document.elementFromPoint(tap.x, tap.y).dispatchEvent(tap);
}"""
TWO_FRAMES = (
    "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done))))"
)


@pytest.fixture
def phone(game_page):  # noqa: F811
    async def opened(rules=STANDARD, opponent=Opponent.SOLO):
        page = await game_page(rules, opponent, TALL_PHONE)
        await expect(page.locator(".settling")).to_have_count(0)
        return page

    return opened


async def double_tap_at_the_edge(page, number, drift):
    box = await cell(page, number).bounding_box()
    await page.evaluate(DOUBLE_TAP, [box["x"] + box["width"] - 3, box["y"] + box["height"] / 2, drift])


async def test_the_grid_stays_put_when_the_news_shrinks(phone):
    page = await phone(STANDARD, Opponent.EASY)
    await fire(page, 0)
    await button(page, "Hint").tap()
    await expect(page.locator(".heat-legend")).to_be_visible()
    await page.evaluate("scrollTo(0, 9999)")
    before = await cell(page, 88).bounding_box()
    await fire(page, 88)
    await expect(page.locator(".heat-legend")).to_be_hidden()
    assert await cell(page, 88).bounding_box() == before


async def test_a_double_tap_that_drifts_is_one_shot(service, phone):
    page = await phone()
    await double_tap_at_the_edge(page, 44, drift=8)
    await fire(page, 0)
    assert await volleys(service, page) == [(44,), (0,)]


async def test_a_double_tap_on_small_cells_only_aims(phone):
    page = await phone(make_rules(25, 25))
    await double_tap_at_the_edge(page, 0, drift=0)
    await expect(button(page, "Fire at A1")).to_be_visible()


async def test_salvos_that_no_longer_fit_come_back_as_aims(service, phone):
    page = await phone(make_rules(6, 6, fleet="10x1", turns="salvo"), Opponent.EASY)
    water = (await hidden_cells(service, game_id(page)))[1]
    await route_shots(page, lambda route: route.abort())
    for salvo in (water[:10], water[10:20]):  # The computer's answer to the first sinks a ship.
        for number in salvo:
            await cell(page, number).tap()
        await page.locator(".fire").tap()
    await page.unroute("**/fire")
    await expect(page.locator(".cell.queued")).to_have_count(0)
    assert await volleys(service, page) == [tuple(water[:10])]
    assert "aimed" in await cell(page, water[10]).get_attribute("class")
    await expect(page.locator(".fire")).to_have_attribute("aria-disabled", "false")


async def test_taps_made_offline_outlast_their_tab(service, phone):
    page = await phone()
    await route_shots(page, lambda route: route.abort())
    for number in (3, 4):
        await cell(page, number).tap()
    address, reopened = page.url, await page.context.new_page()
    await page.close()
    await reopened.goto(address)
    await expect(shots_shown(reopened)).to_have_count(2)
    assert await volleys(service, reopened) == [(3,), (4,)]


async def test_reconnecting_is_in_the_chosen_language(ann, phone):
    await ann.post("settings", language="de")
    page = await phone()
    await route_shots(page, lambda route: route.abort())
    await cell(page, 0).tap()
    await expect(page.locator("#offline")).to_contain_text("Verbinde neu")


async def test_a_games_title_is_left_behind(phone):
    page = await phone()
    await link(page, "Home").tap()
    await expect(page.locator(".home")).to_be_visible()
    await page.evaluate(TWO_FRAMES)
    assert await page.title() == "● 1 game waits for you · Battleship"


async def test_giving_up_a_rated_puzzle_asks_first(service, address, open_page):
    page = await open_page(await service.sign_in.new_link(ANN), TALL_PHONE)
    await page.get_by_role("link", name="Puzzles").tap()
    await button(page, "Give up").tap()
    await expect(page.get_by_role("dialog")).to_contain_text("lowers your puzzle rating")
    await button(page, "Cancel").tap()
    assert (await service.puzzles.record(ANN.id)).tries == 0


async def test_what_is_said_during_a_dialog_is_in_front_of_it(service, address, open_page):
    won = await win(service, ANN)
    page = await open_page(await service.sign_in.new_link(ANN, won.id), TALL_PHONE, permissions=["clipboard-write"])
    await button(page, "Share a link").tap()
    await button(page, "Copy the link").tap()
    await expect(page.get_by_role("dialog").get_by_text("The link is copied.")).to_be_in_viewport()


async def test_a_declined_challenge_shows_no_battle(service, address, open_page):
    challenge = (await service.duels.challenge(BOB, STANDARD, invited=ANN.person)).view
    page = await open_page(await service.sign_in.new_link(ANN, challenge.id), TALL_PHONE)
    await button(page, "Decline").tap()
    await expect(page.locator(".result")).to_contain_text("declined the challenge")
    assert await page.get_by_role("grid").count() == 0


async def test_a_status_is_whole_and_moves_no_grid(service, address, open_page):
    page = await open_page(await service.sign_in.new_link(ANN, await started(service)), TALL_PHONE)
    before = await cell(page, 0).bounding_box()
    await expect(page.locator(".settling")).to_have_count(0)  # Playwright scrolls the page to retry an ignored tap.
    await cell(page, 0).tap()
    state = page.locator(".turn .state")
    await expect(state).to_have_text("Others are picking")
    assert await state.evaluate("words => words.scrollWidth - words.clientWidth") == 0
    assert await cell(page, 0).bounding_box() == before
