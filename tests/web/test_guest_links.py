"""A guest carries their games to another browser."""

import pytest
from playwright.async_api import expect

from bot.service.accounts.sign_in import LINK_LIFE_S
from bot.web.core.site import Access
from tests.web.browser import PHONE, button
from tests.web.support import secret_in


@pytest.fixture
def site_options():
    return {"access": Access.OPEN}


@pytest.fixture
async def gil(guest):
    client = await guest("Gil")
    await client.post("games")
    return client


@pytest.fixture
async def link(gil):
    return (await gil.post("guest/link"))["link"]


async def name_in(client):
    player = (await client.get("session"))["player"]
    return player and player["name"]


async def games_in(client):
    return len((await client.get("inbox"))["games"])


async def test_both_browsers_then_have_the_games(gil, link, stranger):
    await stranger.enter(link)
    assert await games_in(stranger) == 1
    assert await games_in(gil) == 1


async def test_the_link_works_once(gil, link, stranger):
    await gil.enter(link)
    assert (await stranger.enter(link)).status == 409


async def test_the_link_expires(link, stranger, clock):
    clock.advance(LINK_LIFE_S)
    assert (await stranger.enter(link)).status == 409


async def test_opening_it_in_the_same_browser_loses_nothing(gil, link):
    await gil.enter(link)
    assert await games_in(gil) == 1


async def test_another_guest_is_asked_first_and_then_keeps_both(gil, link, guest):
    hal = await guest("Hal")
    await hal.post("games")
    await hal.enter(link)
    assert await name_in(hal) == "Hal"
    await hal.post("session", secret=secret_in(link), joinsGuests=True)
    assert await games_in(gil) == 2


async def test_a_member_stays_signed_in_and_makes_no_such_link(link, ann):
    assert (await ann.enter(link)).status == 409
    assert await name_in(ann) == "Ann"
    assert (await ann.refusal("guest/link"))[0] == 409


@pytest.mark.slow
async def test_on_a_phone_the_link_is_called_private_and_joins_two_guests(address, open_page):
    first, second = [await open_page(str(address), PHONE) for _ in range(2)]
    for page in (first, second):
        await button(page, "Play").tap()
        await expect(button(page, "Start the battle")).to_be_visible()
    await first.goto(f"{address}settings")
    await button(first, "Play in another browser").tap()
    await second.goto(await first.get_by_label("Keep this link private").input_value())
    await button(second, "Yes, keep both").tap()
    await expect(second.locator("a.entry")).to_have_count(2)
