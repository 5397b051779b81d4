"""No tap acts on a screen that the player has not seen, and none that was accepted is lost."""

import pytest
from playwright.async_api import expect

from bot.game.board.rules import Opponent, make_rules
from bot.game.tournaments.plan import Format
from tests.support.games import ANN, BOB, SMALL, STANDARD, finish, start_duel, win
from tests.tournaments.support import TINY, begun, refereed  # noqa: F401
from tests.web.browser import PHONE, button, cell, fire, game_id, link, route_shots, shots_shown
from tests.web.support import hidden_cells, on_sqlite_alone
from tests.web.test_page import game_page, stored_layout, volleys  # noqa: F401

pytestmark = on_sqlite_alone(pytest.mark.slow)

# The second tap of a double tap comes the moment that the next screen does, so this makes it then.
TAP_WHEN_IT_APPEARS = """selector => { window.reached = new Promise(resolve => {
    const before = document.querySelector(selector);
    new MutationObserver(() => {
        const target = document.querySelector(selector), box = target?.getBoundingClientRect();
        if (target && target !== before) resolve(target.contains(document.elementFromPoint(box.x + 9, box.y + 9)));
    }).observe(document.body, {subtree: true, childList: true});
})}"""


async def second_tap_reaches(page, first, selector):
    await page.evaluate(TAP_WHEN_IT_APPEARS, selector)
    await first.tap()
    return await page.evaluate("window.reached")


async def test_a_second_tap_reaches_nothing_on_the_next_screen(service, game_page):  # noqa: F811
    page = await game_page()
    assert not await second_tap_reaches(page, button(page, "Resign"), "dialog .danger")
    await button(page, "Cancel").tap()
    await link(page, "Home").tap()
    assert not await second_tap_reaches(page, page.locator(".entry"), ".cell")
    await link(page, "Home").tap()
    assert not await second_tap_reaches(page, button(page, "Play"), ".fleet-editor .ship")

    challenge = (await service.duels.challenge(BOB, STANDARD, invited=ANN.person)).view
    await page.goto(f"{service.sign_in.web_url}game/{challenge.id}")
    assert not await second_tap_reaches(page, button(page, "Accept"), ".fleet-editor .ship")
    await page.goto(f"{service.sign_in.web_url}puzzle")
    await button(page, "Give up").tap()
    await page.locator("dialog .danger").tap()
    assert not await second_tap_reaches(page, link(page, "Next"), ".cell")


async def test_every_tap_made_offline_is_fired_after_a_reload(service, game_page):  # noqa: F811
    page, loads = await game_page(), []
    page.on("domcontentloaded", loads.append)
    await route_shots(page, lambda route: route.continue_() if loads else route.abort())
    for number in (3, 4, 5):
        await cell(page, number).tap()
    await page.reload()
    await expect(shots_shown(page)).to_have_count(3)
    assert await volleys(service, page) == [(3,), (4,), (5,)]


async def test_play_pressed_again_after_a_lost_answer_is_one_game(service, address, open_page):
    page = await open_page(await service.sign_in.new_link(ANN), PHONE)

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/api/games", lose_the_answer, times=1)
    await button(page, "Play").tap()
    await expect(page.get_by_text("The server did not answer")).to_be_visible()
    await button(page, "Play").tap()
    await expect(button(page, "Start the battle")).to_be_visible()
    assert len(await service.games.live(ANN)) == 1


async def test_a_ship_tapped_in_its_middle_turns_and_stays(service, game_page):  # noqa: F811
    page = await game_page(make_rules(6, 6, fleet="4"), Opponent.EASY)
    await service.fleets.place(ANN, "A2h", game_id(page))
    await link(page, "Move ships").tap()
    await page.get_by_role("button", name="Ship 1").tap(position={"x": 140, "y": 25})
    await button(page, "Start the battle").tap()
    await expect(cell(page, 0)).to_be_visible()
    assert await stored_layout(service, page) == "A4v"


async def test_a_hint_an_aim_an_answer_and_a_place_in_a_review_outlast_a_reload(service, game_page):  # noqa: F811
    page = await game_page(make_rules(5, 5, fleet="2,2", turns="salvo"))
    await button(page, "Hint").tap()
    await expect(page.locator(".cell.aimed")).to_have_count(2)
    await page.reload()
    await expect(page.locator(".cell.aimed[data-chance]")).to_have_count(2)

    await service.games.resign(ANN)
    won = await win(service, ANN, STANDARD, misses=2)
    await page.goto(f"{service.sign_in.web_url}review/{won.id}")
    await button(page, "Next").tap()
    await page.reload()
    await expect(page.get_by_text("Shot 2 of 19")).to_be_visible()

    for path in ("puzzle", f"retry/{won.id}/1"):
        await page.goto(f"{service.sign_in.web_url}{path}")
        await button(page, "Give up").tap()
        if path == "puzzle":
            await page.locator("dialog .danger").tap()
        await expect(link(page, "Next")).to_be_visible()
        await page.reload()
        await expect(page.get_by_text("The best shot is")).to_be_visible()


async def test_a_running_clock_is_in_sight_while_ships_are_moved_and_stops_with_its_player(service, address, open_page):
    duel, *_ = await start_duel(service)
    page = await open_page(await service.sign_in.new_link(ANN, duel), PHONE)
    await link(page, "Move ships").tap()
    await expect(button(page, "Rotate")).to_be_visible()
    await expect(page.get_by_role("timer")).to_be_in_viewport()
    await service.account.forget(ANN)
    await expect(page.get_by_text("You are not signed in.")).to_be_visible()


async def test_another_sign_in_in_a_second_tab_changes_the_first(service, address, open_page):
    page = await open_page(await service.sign_in.new_link(ANN), PHONE)
    await expect(page.locator(".titles")).to_contain_text("Ann")
    await (await page.context.new_page()).goto(await service.sign_in.new_link(BOB))
    await expect(page.locator(".titles")).to_contain_text("Bob")


async def test_home_moves_a_game_that_ends_into_the_record(service, address, open_page):
    await service.games.start(ANN, SMALL, Opponent.SOLO)
    page = await open_page(await service.sign_in.new_link(ANN), PHONE)
    await expect(page).to_have_title("● 1 game waits for you · Battleship")
    await finish(service, ANN)
    await expect(page.locator(".past")).to_contain_text("Won, 4 guesses")


async def test_a_races_board_has_its_deadline_its_score_and_the_way_on(service, address, open_page):
    race = await begun(service, [ANN], Format.RACE, boards=2)
    page = await open_page(await service.sign_in.new_link(ANN), PHONE)
    await link(page, "Cup").tap()
    await button(page, "Play").tap()
    await expect(page.locator(".turn .clock")).to_be_visible()
    await fire(page, *(await hidden_cells(service, game_id(page)))[0])
    await expect(page.locator(".result")).to_contain_text("Your place: 1 of 1 (average 1.0 · 1/2)")
    await button(page, "Next board").tap()
    await expect(shots_shown(page)).to_have_count(0)
    assert (await service.tournaments.read(race)).entrants[0].game_id == game_id(page)


async def test_a_wrong_address_is_explained_rather_than_retried(service, game_page):  # noqa: F811
    page = await game_page()
    await route_shots(page, lambda route: route.fulfill(status=403, body="This site takes requests only from…"))
    await cell(page, 0).tap()
    await expect(page.locator("#toast")).to_contain_text("takes requests only from")
    await expect(page.locator("#too-old")).to_be_hidden()
