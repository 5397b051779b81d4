"""Bots on a phone, by touch: from making one to playing it, and taking the game away."""

import json

import pytest
from playwright.async_api import expect

from tests.bots.support import leave_boards, play_boards
from tests.support.games import ANN
from tests.web.browser import PHONE, accessibility_faults, button, cell, game_id, link
from tests.web.support import hidden_cells, on_sqlite_alone

pytestmark = on_sqlite_alone(pytest.mark.slow)

NAME = "<i>Hunter</i>"


@pytest.mark.usefixtures("_axe")
async def test_a_member_makes_a_bot_plays_it_and_downloads_the_game(service, clock, address, open_page):
    permissions = ["clipboard-read", "clipboard-write"]
    page = await open_page(await service.sign_in.new_link(ANN), PHONE, permissions=permissions)
    dialog = page.get_by_role("dialog")
    await link(page, "Settings").tap()
    await page.get_by_label("The new bot's name").fill(NAME)
    await button(page, "Make a bot").tap()
    await button(page, "Copy the token").tap()
    await expect(dialog.get_by_text("The token is copied.")).to_be_visible()
    bot = await service.bots.with_token(await page.evaluate("navigator.clipboard.readText()"))
    assert await accessibility_faults(page) == []
    await button(page, "Close").tap()
    await expect(page.get_by_role("group", name=f"{NAME} [bot]")).to_be_visible()

    await _double_tap(page, button(page, "Make a bot"))  # With no name, which could be used twice.
    await button(page, "Close").tap()
    await expect(button(page, "Delete")).to_have_count(2)
    assert len(await service.bots.of(ANN.id)) == 2
    await page.get_by_role("group", name="[bot]").filter(has_not_text=NAME).get_by_text("Delete").tap()
    await button(dialog, "Delete").tap()
    await expect(button(page, "Delete")).to_have_count(1)

    await play_boards(service, bot, [40])
    await leave_boards(service, clock, bot, 199)
    await link(page, "Play").tap()
    await link(page, "Bots").tap()
    await page.get_by_role("link", name=NAME).tap()
    await button(page, "Fresh start").tap()
    await button(dialog, "Fresh start").tap()
    await expect(page.get_by_text("Version 2 has 0 of the 200 boards")).to_be_visible()

    await button(page, "Play").tap()
    await expect(page.get_by_text("A duel against a bot counts as practice.")).to_be_visible()
    duel_id = game_id(page)
    for number in (await hidden_cells(service, duel_id))[0]:
        await cell(page, number).tap()
        await expect(cell(page, number)).not_to_have_attribute("data-mark", "")
    await expect(page.get_by_role("link", name=NAME)).to_have_attribute("href", f"bots/{bot.player.handle}")
    await button(page, "Play again").tap()
    await expect(button(page, "Resign")).to_be_visible()

    await page.goto(f"{address}settings")
    async with page.expect_download() as started:
        await link(page, "Download my games").tap()
    lines = (await (await started.value).path()).read_text().splitlines()
    assert [str(json.loads(line)["id"]) for line in lines] == [str(duel_id)]


async def _double_tap(page, target):
    await target.tap(trial=True)
    box = await target.bounding_box()
    for _ in range(2):
        await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
