"""Visits every screen of the site, for the test of accessibility and for the pictures in the manual."""

from random import Random

from playwright.async_api import expect

from bot.ai.opponents.levels import choose_volley
from bot.game.board.grid import cells_of
from bot.game.board.rules import STANDARD, Opponent, make_rules
from tests.support.games import ANN, BOB
from tests.web.browser import button, cell, drag, fire, game_id, link
from tests.web.support import hidden_cells


async def tour(page, service):
    """Yields each screen's name while `page` shows it."""
    home = service.sign_in.web_url
    await page.goto(f"{home}#/enter/spent")
    await expect(page.get_by_text("This link has been used")).to_be_visible()
    yield "spent-link"
    await page.goto(await service.sign_in.new_link(ANN))
    await expect(button(page, "Play")).to_be_visible()
    yield "first-home"
    await page.get_by_text("Board and rules").click()
    yield "rules"
    await page.get_by_role("radio", name="Hard").check()
    await button(page, "Play").click()
    for part in (_standard_game, _review, _puzzle, _large_salvo, _duel):
        async for name in part(page, service):
            yield name
    await page.goto(f"{home}")
    await expect(page.get_by_text("Your live games")).to_be_visible()
    yield "home"


async def _standard_game(page, service):
    ships = page.locator(".fleet-editor .ship")
    await expect(ships).to_have_count(5)
    yield "placing"
    own = (await service.store.load(game_id(page))).game.layouts[0]
    await drag(page, ships.nth(4), cells_of(own[0])[1])
    await expect(button(page, "Start the battle")).to_be_disabled()
    yield "illegal"
    await button(page, "Shuffle").click()
    await button(page, "Start the battle").click()
    await expect(cell(page, 0)).to_be_visible()
    yield "first-shot"
    await _play(page, service, lambda chart: len(chart.afloat) <= 3 and any(chart.hits[n] for n in chart.afloat))
    yield "battle"
    await button(page, "Hint").click()
    await expect(page.locator(".heat-legend")).to_be_visible()
    yield "hint"
    await button(page, "Resign").click()
    yield "resign"
    await button(page, "Cancel").click()
    await fire(page, *(await hidden_cells(service, game_id(page)))[0])
    await expect(page.get_by_text("Checked by your browser")).to_be_visible()
    yield "won"


async def _review(page, _service):
    await link(page, "Review").click()
    await page.locator(".mistakes button").last.click()
    await expect(page.locator(".cell.best[data-chance]:not(.latest)")).to_be_visible()
    yield "review"


async def _puzzle(page, service):
    await page.goto(f"{service.sign_in.web_url}puzzle")
    await expect(button(page, "Give up")).to_be_visible()
    yield "puzzle"
    await page.locator('.cell[data-mark=""]').first.click()
    await expect(link(page, "Next")).to_be_visible()
    yield "verdict"


async def _large_salvo(page, service):
    rules = make_rules(25, 25, fleet="russian", turns="salvo")
    view = (await service.games.start(ANN, rules, Opponent.NORMAL)).view
    for _ in range(6):
        hits, misses = await hidden_cells(service, view.id)
        view = (await service.games.fire_cells(ANN, view.id, view.stamp, _volley(hits, misses, view.volley_size))).view
    await page.goto(f"{service.sign_in.web_url}game/{view.id}")
    await expect(button(page, "Zoom").first).to_be_visible()
    yield "large"
    await page.locator('.target .cell[data-mark=""]').nth(270).click()
    await page.locator('.target .cell[data-mark=""]').nth(272).click()
    yield "aiming"


async def _duel(page, service):
    duel_id = (await service.duels.challenge(BOB, STANDARD, invited=ANN.person)).view.id
    await page.goto(f"{service.sign_in.web_url}game/{duel_id}")
    await expect(button(page, "Accept")).to_be_visible()
    yield "challenge"
    await button(page, "Accept").click()
    await expect(button(page, "Ready")).to_be_visible()
    yield "duel-placing"
    await button(page, "Ready").click()
    await expect(button(page, "Ready")).to_be_hidden()
    view = (await service.duels.ready(BOB, duel_id)).view
    for _ in range(9):
        chart = view.boards[1 - view.turn].chart
        volley = choose_volley(Opponent.HARD, chart, 1, Random(view.version))
        view = (await service.games.fire_cells((BOB, ANN)[view.turn], duel_id, view.stamp, volley)).view
    await expect(page.locator(".cell[data-mark=miss], .cell[data-mark=hit], .cell[data-mark=sunk]")).to_have_count(9)
    yield "duel"


async def _play(page, service, far_enough):
    rng = Random(3)
    for _ in range(40):
        chart = (await service.store.load(game_id(page))).game.charts[0]
        if far_enough(chart):
            return
        await fire(page, *choose_volley(Opponent.HARD, chart, 1, rng))


def _volley(hits, misses, size):
    return (hits[0], *Random(len(misses)).sample(misses, size - 1))
