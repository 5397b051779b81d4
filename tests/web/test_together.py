"""Members, guests and strangers in real browsers, against the real program."""

import asyncio
import re
import signal
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot.game.parsing.coordinates import cell_name
from tests.loopback.member import Member
from tests.loopback.process import BATTLESHIP, BotProcess
from tests.loopback.server import visible_text
from tests.process.conftest import discord, environment  # noqa: F401
from tests.process.support import crash, free_port, until
from tests.process.test_tournaments import rows
from tests.support.games import SMALL, STANDARD
from tests.web.browser import PHONE, button, cell, fire, game_id, link, shots_shown

pytestmark = pytest.mark.slow


@pytest.fixture
def settings(sqlite_url):
    port = free_port()
    return {"DATABASE_URL": sqlite_url, "WEB_URL": f"http://127.0.0.1:{port}", "WEB_PORT": str(port)}


def ship_cells(url, some_id, seats, cols):
    ships = rows(url, f"SELECT seat, cell, length, vertical FROM ships WHERE game_id = {some_id}")
    return [
        first + step * (cols if down else 1)
        for seat, first, length, down in ships
        if seat in seats
        for step in range(length)
    ]


async def invited_guest(member, message, open_page):
    """One tap on the link, and one on Play."""
    page = await open_page(re.search(r"<(http\S+)>", (await member.press(message, "Invite by link")).text)[1], PHONE)
    await page.get_by_label("Your name").fill("Gil")
    await button(page, "Play").tap()
    return page


async def test_a_member_finishes_a_live_duel_against_a_guest(discord, settings, sqlite_url, open_page):  # noqa: F811
    async with BotProcess(discord, **settings) as bot:
        ann = Member(discord, "Ann")
        board = (await ann.slash("duel", rows=4, cols=4, fleet="3")).original
        page = await invited_guest(ann, board, open_page)
        await button(page, "Ready").tap()
        await until(lambda: "Gil: ready" in visible_text(discord.standing(ann.channel)[0]))
        await ann.slash("place", layout="A1h")
        await ann.press(discord.standing(ann.channel)[0], "Ready")
        ((anns_turn,),) = rows(sqlite_url, "SELECT first_seat = 0 FROM games")
        water = [each for each in range(16) if each not in ship_cells(sqlite_url, game_id(page), [1], 4)]
        for shot in range(3):
            if shot or anns_turn:
                await ann.slash("fire", target=cell_name(SMALL, water.pop()))
            await expect(page).to_have_title(re.compile("● Your turn"))
            await fire(page, shot)
        await expect(page.get_by_role("heading", name="You have won!")).to_be_visible()
        await until(lambda: any("Gil: You have won!" in visible_text(each) for each in discord.standing(ann.channel)))
        assert rows(sqlite_url, "SELECT * FROM ratings") == []
        assert "Traceback" not in bot.log


async def test_five_members_and_a_guest_finish_a_party_across_a_kill(discord, settings, sqlite_url, open_page):  # noqa: F811
    async with BotProcess(discord, **settings) as bot:
        members = [Member(discord, f"Member {number}") for number in range(5)]
        message = (await members[0].slash("party", round="90s")).original
        for member in members[1:]:
            await member.press(message, "Join")
        page = await invited_guest(members[0], message, open_page)
        await expect(page.locator(".players li")).to_have_count(6)
        await members[0].press(message, "Start")
        party_id = game_id(page)

        def target(seat):
            """A different ship's cell for each, where there are enough."""
            fired = {each for (each,) in rows(sqlite_url, "SELECT cell FROM party_shots")}
            left = [each for each in ship_cells(sqlite_url, party_id, {*range(6)} - {seat}, 10) if each not in fired]
            return left[seat * len(left) // 6]

        for number in range(1, 30):
            await expect(page.get_by_role("heading", level=1)).to_have_text(f"Party, round {number}")
            await cell(page, target(5)).tap()
            await expect(page.locator(".cell.aimed")).to_have_count(1)
            for seat, member in enumerate(members):
                await member.slash("fire", target=cell_name(STANDARD, target(seat)))
                if (number, seat) == (2, 2):
                    await crash(bot)
            if rows(sqlite_url, "SELECT status FROM games") == [("finished",)]:
                break

        await expect(page.get_by_role("heading", name="The winner")).to_be_visible()
        await until(lambda: "The winner" in visible_text(message))
        assert discord.standing(members[0].channel) == [message]
        assert "Gil" in visible_text(message)
        assert rows(sqlite_url, "SELECT count(cell) FROM party_shots") == [(6 * number,)]
        assert "Traceback" not in bot.log


@asynccontextmanager
async def site_alone(tmp_path, settings):
    process = await asyncio.create_subprocess_exec(
        BATTLESHIP, "run", cwd=tmp_path, env=settings, stderr=asyncio.subprocess.PIPE
    )
    try:
        while b"without a bot" not in (line := await process.stderr.readline()):
            assert line
        yield
        process.send_signal(signal.SIGTERM)
        assert await process.wait() == 0
        assert await process.stderr.read() == b""
    finally:
        if process.returncode is None:
            process.kill()


async def test_on_an_open_site_with_no_token_two_strangers_play_and_a_third_watches(
    tmp_path,
    environment,  # noqa: F811
    settings,
    sqlite_url,
    open_page,
    http,
):
    site, metrics = settings["WEB_URL"], free_port()
    settings = environment | settings | {"WEB_ACCESS": "Open", "METRICS_PORT": str(metrics)}
    async with site_alone(tmp_path, settings):
        *players, third = [await open_page(site, PHONE) for _ in range(3)]
        await button(players[0], "Wait for a live rival").tap()
        await expect(link(players[0], "Stop waiting")).to_be_visible()
        await button(players[1], "Find an opponent").tap()
        for page in players:
            await button(page, "Ready").tap()
        await link(third, "Watch").tap()
        await third.locator(".entry").tap()

        ((first,),) = rows(sqlite_url, "SELECT first_seat FROM games")
        hits = [ship_cells(sqlite_url, game_id(players[0]), [1 - seat], 10) for seat in (0, 1)]
        for shot in range(33):
            seat = (first + shot) % 2
            await expect(players[seat].locator(".badge.yours")).to_be_visible()
            await fire(players[seat], hits[seat][shot // 2])
            if shot == 3:
                await expect(shots_shown(third, "side")).to_have_count(4)
                await expect(third.locator(".ship")).to_have_count(0)
        await expect(third.get_by_role("heading", name="The winner")).to_be_visible()
        counted = await (await http.get(f"http://127.0.0.1:{metrics}/metrics")).text()
        assert "battleship_web_sockets 3.0" in counted
        assert 'battleship_web_requests_total{route="/api/games/{id}/fire",status="200"} 33.0' in counted

    rows(sqlite_url, "UPDATE boards SET ended_at = ended_at - 86400")
    rows(sqlite_url, "UPDATE web_keys SET expires_at = expires_at - 86400")
    async with site_alone(tmp_path, settings):
        for page in players:
            await page.goto(site)
            await link(page, "Profile").tap()
            await page.locator(".past a").tap()
            await link(page, "Review").tap()
            await expect(page.get_by_text("Shot 1 of 1")).to_be_visible()
