"""The real program: `battleship web` alone, and `battleship run` beside a loopback Discord."""

import asyncio
import re
import signal

import pytest
from playwright.async_api import expect
from yarl import URL

from tests.loopback.limits import walk
from tests.loopback.member import Member
from tests.loopback.process import BATTLESHIP, BotProcess
from tests.loopback.server import visible_text
from tests.process.conftest import (
    discord,  # noqa: F401
    environment,  # noqa: F401
)
from tests.process.support import crash, free_port, shots_in, until
from tests.support.games import grids
from tests.web.browser import PHONE, button, fire, shots_shown
from tests.web.support import Client, main_script, secret_in


@pytest.mark.installed
@pytest.mark.slow
async def test_a_newcomer_plays_with_no_token_and_no_setting(tmp_path, environment, http):  # noqa: F811
    opened, pipe = tmp_path / "opened", asyncio.subprocess.PIPE
    settings = environment | {"BROWSER": f"sh -c 'echo \"$0\" > {opened}' %s"}
    command = BATTLESHIP, "web", "--port", "0"
    process = await asyncio.create_subprocess_exec(
        *command, cwd=tmp_path, env=settings, stdin=pipe, stdout=pipe, stderr=pipe
    )

    async def next_link():
        while not (
            found := re.search(r"http://127\.0\.0\.1:\d+/#\S+", line := (await process.stdout.readline()).decode())
        ):
            assert line, await process.stderr.read()
        return found[0]

    try:
        async with asyncio.timeout(90):
            link = await next_link()
            await until(lambda: opened.exists() and opened.read_text().strip() == link)
            client = Client(URL(link).with_fragment(None), http)
            script = await main_script(client)
            assert (await client.send("GET", script, Host=f"localhost:{client.address.port}")).status == 200
            assert (await client.send("GET", "", Host="elsewhere.example")).status == 421
            await client.enter(link)
            assert (await client.fire(await client.post("games"), 0))["stamp"] == "2"
            process.stdin.write(b"\n")
            assert (await client.enter(await next_link())).status == 200
            process.send_signal(signal.SIGINT)
            assert await process.wait() == 0
            assert await process.stderr.read() == b""
    finally:
        if process.returncode is None:
            process.kill()


@pytest.mark.slow
async def test_a_duel_between_a_browser_and_discord(discord, sqlite_url, open_page):  # noqa: F811
    port = free_port()
    settings = {"DATABASE_URL": sqlite_url, "WEB_URL": f"http://127.0.0.1:{port}", "WEB_PORT": str(port)}
    async with BotProcess(discord, **settings) as bot:
        ann, bob = Member(discord, "Ann"), Member(discord, "Bob")
        board = (await ann.slash("duel", opponent=bob, rows=4, cols=4, fleet="3")).original
        await bob.click(board, "Accept")
        await bob.slash("place", layout="A1h")
        await ann.slash("place", layout="A1h")
        await bob.click(board, "Ready")
        (link,) = (part["url"] for part in walk((await ann.slash("web")).original["components"]) if "url" in part)
        page = await open_page(link, PHONE)
        await expect(button(page, "Ready")).to_be_visible()
        heard_before = len(discord.heard_by(ann.id))
        await button(page, "Ready").tap()
        await until(lambda: " starts" in visible_text(board))

        def public_text():
            """Of the one board that stands in the channel."""
            return "".join(text for text in map(visible_text, discord.standing(ann.channel)) if "```" in text)

        bobs_shots = 0
        for shot in range(3):
            if shot or "Bob starts" in public_text():
                bobs_shots += 1
                await bob.slash("fire", target=f"D{bobs_shots}")
                await expect(shots_shown(page, "own")).to_have_count(bobs_shots)
            await fire(page, shot)
            total = shot + 1 + bobs_shots
            await until(lambda: sum(map(shots_in, grids(public_text()))) == total)  # noqa: B023
            if shot == 0:
                heard = []
                page.on("websocket", lambda socket, heard=heard: socket.on("framereceived", heard.append))
                await crash(bot)
                await until(heard.__len__)
        await expect(page.get_by_role("heading", name="You have won!")).to_be_visible()
        assert "You have won!" in public_text()
        assert discord.heard_by(ann.id)[heard_before:] == [], "she was looking at the page"
        assert "Ann" in (await Member(discord, admin=True).slash("leaderboard")).text
        assert "Traceback" not in bot.log
        assert secret_in(link) not in bot.log
