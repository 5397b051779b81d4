"""Whole games in Chromium."""

import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from bot.game.board.grid import cells_of
from bot.game.board.rules import Opponent, make_rules
from bot.game.placing.layout import format_layout
from tests.support.games import ANN, BOB, SMALL, STANDARD, start_duel
from tests.web.browser import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    button,
    cell,
    drag,
    fire,
    game_id,
    link,
    route_shots,
    shots_shown,
)
from tests.web.support import eventually, hidden_cells, on_sqlite_alone, served
from tests.web.tour import tour

pytestmark = on_sqlite_alone(pytest.mark.slow)


@pytest.fixture
def game_page(service, address, open_page):
    async def opened(rules=STANDARD, opponent=Opponent.SOLO, device=PHONE):
        view = (await service.games.start(ANN, rules, opponent)).view
        page = await open_page(await service.sign_in.new_link(ANN, view.id), device)
        await expect(cell(page, 0)).to_be_visible()
        return page

    return opened


async def volleys(service, page):
    game = (await service.store.load(game_id(page))).game
    return [volley.cells for volley in game.volleys if volley.seat == 0]


async def until_watching(service, page, watching):
    await expect(page.locator(".badge")).to_be_visible()
    await eventually(lambda: service.watchers.is_watching(ANN.id, game_id(page)), watching)


async def stored_layout(service, page):
    game = (await service.store.load(game_id(page))).game
    return format_layout(game.rules, game.layouts[0])


@pytest.mark.usefixtures("_axe")
@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone-dark", "desktop-light"]
)
async def test_every_screen_passes_axe_and_fits_its_width(service, address, open_page, device, scheme):
    page = await open_page("about:blank", device, color_scheme=scheme, reduced_motion="reduce")
    hosts, screens = set(), []
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    async for screen in tour(page, service):
        screens.append(screen)
        assert await accessibility_faults(page) == [], screen
        assert await page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"], screen
        assert await page.evaluate("document.getAnimations().filter(a => a.animationName).length") == 0, screen
    assert len(screens) == 19
    assert hosts == {address.authority}


async def test_a_whole_game_by_keyboard_alone_is_told_to_a_screen_reader(service, address, open_page):
    view = (await service.games.start(ANN, make_rules(4, 4, fleet="3"), Opponent.EASY)).view
    await service.fleets.place(ANN, "A1h", view.id)
    page = await open_page(await service.sign_in.new_link(ANN, view.id), DESKTOP)
    told = page.get_by_role("status")

    async def press(*keys):
        for key in keys:
            await page.keyboard.press(key)

    await expect(cell(page, 0)).to_be_visible()
    await press("Tab", "Tab", "Tab")
    await expect(link(page, "Move ships")).to_be_focused()
    await press("Enter")
    await expect(page.get_by_role("heading", name="Place your fleet")).to_be_visible()
    await press("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter")
    await expect(told).to_have_text("Ship 1: A3 to C3.")
    await press("Tab", "Tab", "Tab", "Enter")
    await expect(cell(page, 0)).to_be_visible()
    assert await stored_layout(service, page) == "A3v"

    await press("Tab")
    for target in (await hidden_cells(service, view.id))[0]:
        row, col = divmod(target, 4)
        await press("Home", "PageUp", *["ArrowDown"] * row, *["ArrowRight"] * col, "Enter")
        await expect(told).to_contain_text(f"You fired at {'ABCD'[row]}{col + 1}: HIT Ship 1!!!")
        await expect(cell(page, target)).to_have_accessible_name(re.compile(r"\d, (hit|sunk): Ship 1"))
    await expect(page.get_by_role("heading", name="You have won!")).to_be_focused()
    await press("Tab", "Enter")
    await expect(page.get_by_role("heading", name="Place your fleet")).to_be_visible()


async def test_ships_are_dragged_and_turned_and_only_a_legal_layout_is_stored(service, game_page):
    page = await game_page(make_rules(6, 6, fleet="3,2", spacing=True), Opponent.EASY)
    await service.fleets.place(ANN, "A1h F1h", game_id(page))
    await link(page, "Move ships").tap()
    long, short = page.get_by_role("button", name="Ship 1"), page.get_by_role("button", name="Ship 2")
    await expect(short).to_have_accessible_name("Ship 2: F1 to F2.")
    await drag(page, short, 9)
    await expect(page.locator(".cell.clash")).to_have_count(2)
    await expect(button(page, "Start the battle")).to_be_disabled()
    assert await stored_layout(service, page) == "A1h F1h"

    await short.tap(trial=True)  # Waits until it has stopped sliding.
    start, end = await short.bounding_box(), await page.locator(".cell").nth(21).bounding_box()
    finger = await page.context.new_cdp_session(page)
    for kind, box in (("touchStart", start), ("touchMove", end), ("touchEnd", None)):
        points = [{"x": box["x"] + 20, "y": box["y"] + 20}] if box else []
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await expect(short).to_have_accessible_name("Ship 2: D4 to D5.")
    for _select_then_turn in range(2):
        await long.tap(position={"x": 20, "y": 20})
    await button(page, "Start the battle").tap()
    await expect(cell(page, 0)).to_be_visible()
    assert await stored_layout(service, page) == "A1v D4h"


async def test_taps_faster_than_the_network_are_all_fired_in_order(service, game_page):
    page, held = await game_page(opponent=Opponent.NORMAL), []
    await route_shots(page, lambda route: route.continue_() if held else held.append(route))
    for number in (5, 50, 50, 7):
        await cell(page, number).tap()
    await expect(page.locator(".cell.queued")).to_have_count(3)
    await held[0].continue_()
    await expect(shots_shown(page, "own")).to_have_count(3)
    assert await volleys(service, page) == [(5,), (50,), (7,)]


async def test_shots_go_by_the_socket_and_are_posted_when_it_swallows_one(service, game_page):
    page, posted = await game_page(), []
    async with page.expect_websocket() as opening:
        await page.reload()
    await (await opening.value).wait_for_event("framereceived")
    page.on("request", lambda request: request.url.endswith("/fire") and posted.append(request.post_data_json["cells"]))
    await fire(page, 0)
    await page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    await fire(page, 1)
    assert posted == [[1]]
    assert await volleys(service, page) == [(0,), (1,)]


async def test_small_cells_and_salvos_are_aimed_before_they_are_fired(service, game_page):
    page = await game_page(make_rules(25, 25))
    await cell(page, 312).tap()
    await expect(button(page, "Zoom")).to_have_attribute("aria-pressed", "false")  # The grid has not moved.
    await button(page, "Zoom").tap()
    await expect(cell(page, 312)).to_be_in_viewport()
    assert (await cell(page, 313).bounding_box())["width"] >= 36
    await cell(page, 313).tap()
    await button(page, "Fire at M14").tap()
    await expect(shots_shown(page)).to_have_count(1)
    assert await volleys(service, page) == [(313,)]

    await service.games.resign(ANN)
    page = await game_page(make_rules(5, 5, fleet="2,2", turns="salvo"))
    for number in (0, 1, 0, 2):
        await cell(page, number).tap()
    await button(page, "Fire the salvo (2 of 2 aimed)").tap()
    await expect(shots_shown(page)).to_have_count(2)
    assert await volleys(service, page) == [(1, 2)]


async def test_a_lost_answer_a_reload_back_and_a_second_tab_all_show_the_true_board(service, game_page):
    page = await game_page()

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await route_shots(page, lose_the_answer, times=1)
    await fire(page, 0)
    await expect(page.locator(".cell.queued")).to_have_count(0)
    await expect(page.locator("#toast")).to_be_hidden()

    loads = []
    page.on("domcontentloaded", loads.append)
    await route_shots(page, lambda route: route.continue_() if loads else route.abort())
    await cell(page, 1).tap()
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await page.reload()
    await expect(shots_shown(page)).to_have_count(2)

    second = await page.context.new_page()
    await second.goto(page.url)
    await fire(second, 2)
    await expect(shots_shown(page)).to_have_count(3)
    await link(page, "Home").tap()
    await expect(button(page, "Play")).to_be_visible()
    await fire(second, 3)
    await page.go_back()
    await expect(shots_shown(page)).to_have_count(4)
    assert await volleys(service, page) == [(0,), (1,), (2,), (3,)]

    await link(second, "Home").tap()
    await link(second, "Settings").tap()
    await button(second, "Sign out").tap()
    await expect(second.get_by_text("Type /web in Discord")).to_be_visible()
    await expect(page.get_by_text("You are not signed in.")).to_be_visible()


async def test_a_shot_tapped_while_the_server_restarts_is_fired_once(service, second_service, open_page):
    view = (await service.games.start(ANN, STANDARD, Opponent.SOLO)).view
    async with AsyncExitStack() as first_run:
        address = await first_run.enter_async_context(served(service))
        page = await open_page(await service.sign_in.new_link(ANN, view.id), PHONE)
        await fire(page, 0)
    await cell(page, 1).tap()
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    async with served(second_service, address.port):
        await expect(shots_shown(page)).to_have_count(2)
        await expect(page.get_by_text("Reconnecting")).to_be_hidden()
        await second_service.games.fire(ANN, "J10")
        await expect(shots_shown(page)).to_have_count(3)
    assert await volleys(service, page) == [(0,), (1,), (99,)]


async def test_a_sleeping_phone_is_not_looking_and_wakes_to_the_true_board(service, address, open_page):
    rival = BOB._replace(name="<img src=x>{cell}")
    duel, first, _ = await start_duel(service, ANN, rival)
    page = await open_page(await service.sign_in.new_link(ANN, duel), PHONE)
    await expect(page.get_by_role("heading", level=1)).to_have_text(f"Duel with \u2068{rival.name}\u2069")
    if first is ANN:
        await fire(page, 0)

    async def set_hidden(hidden):
        change = "Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"
        await page.evaluate(f"hidden => {{ {change}; document.dispatchEvent(new Event('visibilitychange')) }}", hidden)
        await until_watching(service, page, not hidden)

    await set_hidden(True)
    await service.games.fire(rival, "D4")
    await set_hidden(False)
    await expect(shots_shown(page, "own")).to_have_count(1)
    await expect(page.locator(".badge")).to_contain_text(re.compile(r"Your turn(10:00|9:\d\d)"))


async def test_the_page_catches_a_fleet_that_moved(service, game_page):
    page = await game_page(SMALL)
    match = await service.store.load(game_id(page))
    other = next(layout for layout in ((0b11, 0b1100), (0b1100, 0b11)) if layout != match.game.layouts[1])
    await service.store.revise(match.id, lambda stored: stored.place(1, other))
    await fire(page, *(each for ship in other for each in cells_of(ship)))
    await expect(page.get_by_text("The hidden fleet does not match its hash.")).to_be_visible()


async def test_a_window_that_was_left_open_still_updates_but_silences_no_notice(service, address, open_page):
    duel, first, _ = await start_duel(service)
    page = await open_page("about:blank", DESKTOP)
    await page.clock.install()
    await page.goto(await service.sign_in.new_link(ANN, duel))
    await until_watching(service, page, True)
    await page.clock.fast_forward("02:01")
    await until_watching(service, page, False)
    await service.games.fire(first, "A1")
    await expect(page.locator(".cell.latest")).to_have_count(1)
    await page.mouse.move(50, 50)
    await until_watching(service, page, True)
