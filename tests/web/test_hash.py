"""The hash of the hidden fleet, in Chromium."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.game.board.rules import Opponent
from bot.game.match.states import Visibility
from tests.support.games import ANN, SMALL, STANDARD, win
from tests.web.browser import PHONE, button, fire
from tests.web.support import hidden_cells, on_sqlite_alone

pytestmark = on_sqlite_alone(pytest.mark.slow)


async def test_the_same_hash_is_shown_before_the_first_shot_and_after_the_last(service, address, open_page):
    view = (await service.games.start(ANN, SMALL, Opponent.SOLO)).view
    page = await open_page(await service.sign_in.new_link(ANN, view.id), PHONE)

    async def check_hash():
        await button(page, "Hash").click()
        await expect(page.get_by_role("dialog")).to_contain_text(view.commitment)
        await button(page, "Close").click()

    await check_hash()
    await fire(page, *(await hidden_cells(service, view.id))[0])
    await expect(page.get_by_text("Checked by your browser")).to_be_visible()
    await check_hash()


async def test_the_hash_matches_from_the_computers_side(service, address, open_page):
    won = await win(service, ANN, STANDARD, Opponent.EASY)
    await service.store.revise(won.id, lambda match: replace(match, visibility=match.visibility | Visibility.WORLD))
    page = await open_page(f"{address}review/{won.id}/1", PHONE)
    await expect(page.locator(".fairness")).to_contain_text("The hidden fleet matches its hash.")
