"""An evening of parties in real browsers, against the real program."""

import re

import pytest
from playwright.async_api import expect

from bot.game.parsing.coordinates import cell_name
from bot.game.party.sizes import rules_for
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import visible_text
from tests.process.conftest import discord, environment  # noqa: F401
from tests.process.support import crash, until
from tests.process.test_tournaments import rows
from tests.web.browser import PHONE, button, cell, game_id, link
from tests.web.test_together import settings, ship_cells  # noqa: F401

pytestmark = pytest.mark.slow


async def play_out(url, page, seats):
    """`seats` has the members, and the guest's page. Returns the points that the page shows, by name."""
    party_id, rules = game_id(page), rules_for(len(seats))
    for number in range(1, 40):
        await expect(page.get_by_role("heading", level=1)).to_have_text(f"Party, round {number}")
        fired = {each for (each,) in rows(url, f"SELECT cell FROM party_shots WHERE game_id = {party_id}")}
        for seat in sorted(range(len(seats)), key=lambda seat: seats[seat] is not page):
            others = ship_cells(url, party_id, {*range(len(seats))} - {seat}, rules.grid.cols)
            left = [each for each in others if each not in fired]
            target = left[seat * len(left) // len(seats)]
            if seats[seat] is page:
                await cell(page, target).tap()
                await expect(page.locator(".cell.aimed")).to_have_count(1)
            else:
                await seats[seat].slash("fire", target=cell_name(rules, target))
        if rows(url, f"SELECT status FROM games WHERE id = {party_id}") == [("finished",)]:
            break
    await expect(page.get_by_role("heading", name="The winner")).to_be_visible()
    return await page.locator(".players li .who").evaluate_all(
        "names => names.map(name => [name.textContent, name.parentNode.lastElementChild.textContent])"
    )


async def test_four_members_and_a_guest_play_three_parties_across_a_kill(discord, settings, sqlite_url, open_page):  # noqa: F811
    async with BotProcess(discord, **settings) as bot:
        ann, bob, cat, dev = (Member(discord, name) for name in ("Ann", "Bob", "Cat", "Dev"))

        async def message(number, words):
            await until(lambda: len(discord.standing(ann.channel)) == number)
            await until(lambda: words in visible_text(discord.standing(ann.channel)[-1]))
            return discord.standing(ann.channel)[-1]

        first = (await ann.slash("party", round="90s")).original
        for member in (bob, cat):
            await member.press(first, "Join")
        page = await open_page(re.search(r"<(http\S+)>", (await ann.press(first, "Invite by link")).text)[1], PHONE)
        await page.get_by_label("Your name").fill("Gil")
        await button(page, "Play").tap()
        await expect(page.locator(".players li")).to_have_count(4)
        await ann.press(first, "Start")
        await dev.press(first, "Join the next party")
        results = await play_out(sqlite_url, page, [ann, bob, cat, page])

        await bob.press(await message(1, "The winner"), "Play again")
        await expect(button(page, "Sit out")).to_be_visible()
        await expect(button(page, "Start")).to_have_count(0)
        await crash(bot)
        await ann.press(await message(2, "This evening"), "Start")
        results += await play_out(sqlite_url, page, [ann, bob, cat, page, dev])

        await link(page, "Home").tap()
        await dev.press(await message(2, "The winner"), "Play again")
        await expect(button(page, "Sit out")).to_be_visible(timeout=15_000)
        third = await message(3, "This evening")
        await ann.press((await ann.press(third, "Remove a player")).original, "Cat")
        await ann.press(third, "Start")
        results += await play_out(sqlite_url, page, [ann, bob, page, dev])

        last = visible_text(await message(3, "The winner")).partition("This evening")[2]
        total = sum(int(points) for name, points in results if "Gil" in name)
        assert re.search(r"Gil\W+(\d+)", last)[1] == str(total)
        assert "Cat" not in last
        await expect(page.locator(".evening")).to_contain_text(re.compile(rf"Gil\W+{total}"))
        assert "Traceback" not in bot.log
