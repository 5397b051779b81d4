"""A party's scores, news and last call, on a phone."""

import pytest
from playwright.async_api import expect

from bot.game.board.grid import cells_of
from tests.party.support import started
from tests.support.games import ANN, BOB, CAT
from tests.web.browser import PHONE, cell
from tests.web.support import on_sqlite_alone

pytestmark = on_sqlite_alone(pytest.mark.slow)


async def test_the_last_player_is_called_and_then_told_what_the_round_did_to_them(service, address, open_page):
    party_id = await started(service)
    sea = (await service.store.load_party(party_id)).sea
    anns, bobs = (cells_of(sea.fleet(seat)[0])[0] for seat in (0, 1))
    page = await open_page(await service.sign_in.new_link(ANN, party_id), PHONE)
    await expect(page.locator(".players small")).to_have_text(["540 afloat"] * 3)
    before = await cell(page, 0).bounding_box()

    for player in (BOB, CAT):
        await service.parties.pick(player, party_id, anns)
    await expect(page.locator(".turn .state")).to_have_text("Last call!")
    await expect(page.locator(".side h2")).to_have_text("Most have picked. Tap a cell now.")
    assert await cell(page, 0).bounding_box() == before

    await cell(page, bobs).tap()
    await expect(page.locator(".own-news .told")).to_contain_text(["(+60)", "hit your Battleship (-60)"])
    await expect(page.locator(".players .own-row small")).to_have_text("480 afloat")
