"""Signing in with Discord, and the site as an Activity, against a stand-in and the real program."""

import re

import pytest
from playwright.async_api import expect
from yarl import URL

from bot.exits import Exit
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.sign_in import FRAME_ORIGIN, SECRET, SignInDiscord, activity_proxy
from tests.process.conftest import battleship, environment  # noqa: F401
from tests.process.support import free_port
from tests.web.browser import DESKTOP, PHONE, button, chromium, link
from tests.web.support import Client

pytestmark = pytest.mark.slow


@pytest.fixture
async def discord():
    async with SignInDiscord() as served:
        yield served
    assert served.faults == []


@pytest.fixture
def settings(discord, sqlite_url):
    """The site is at localhost and Discord at 127.0.0.1, so that a browser takes them for two sites."""
    port = free_port()
    discord.application["redirect_uris"] = [f"http://localhost:{port}/api/discord/back"]
    site = {"WEB_URL": f"http://localhost:{port}", "WEB_PORT": str(port), "DISCORD_CLIENT_SECRET": SECRET}
    return site | {"DATABASE_URL": sqlite_url}


async def test_signing_in_admits_those_who_play_with_the_bot(discord, settings, open_page, http):
    ann, site = Member(discord, "Ann"), settings["WEB_URL"]

    async def sign_in(page):
        await link(page, "Sign in with Discord").tap()
        await link(page, "Authorize").tap()

    async with BotProcess(discord, **settings) as bot:
        page = await open_page(site, PHONE)
        await sign_in(page)
        await expect(page.get_by_text("Discord did not confirm who you are.")).to_be_visible()
        await page.goto(discord.login_url(ann, site))
        await sign_in(page)
        await expect(page.get_by_text("Play in Discord first.")).to_be_visible()
        await ann.slash("start")
        await sign_in(page)
        await expect(page.locator(".entry")).to_contain_text("Normal computer")
        assert {cookie["sameSite"] for cookie in await page.context.cookies(site)} == {"Strict"}

        code = discord._new_code(ann.id, f"{site}/api/discord/back")
        forged = await http.get(f"{site}/api/discord/back?code={code}&state=", allow_redirects=False)
        assert forged.headers["Location"].endswith("#/refused/discord")
        assert "frame-ancestors 'none'" in (await http.get(site)).headers["Content-Security-Policy"]
        assert SECRET not in bot.log


@pytest.mark.usefixtures("browser")
async def test_those_in_one_activity_start_a_duel_or_a_party_with_one_tap(discord, settings, tmp_path, http):
    ann, bob, outsider = (Member(discord, name) for name in ("Ann", "Bob", "Cat"))
    discord.instances["i-1"] = [ann, bob]
    async with (
        BotProcess(discord, **settings) as bot,
        activity_proxy(int(settings["WEB_PORT"]), tmp_path) as flags,
        chromium(*flags) as browser,
    ):
        pages = [await browser.new_page(**DESKTOP) for _ in range(3)]
        for page, member in zip(pages, (ann, bob, outsider), strict=True):
            await page.goto(discord.login_url(member))
        *frames, refused = (page.frame_locator("iframe") for page in pages)
        await expect(refused.get_by_text("Discord did not confirm who you are.")).to_be_visible()

        for frame in frames:
            await button(frame, "Duel somebody here").click()
            await expect(link(frame, "Home")).to_be_visible()
        for frame, rival in zip(frames, ("Bob", "Ann"), strict=True):
            await expect(frame.get_by_role("heading", level=1)).to_contain_text(rival)  # Ann hears by her socket.
            await link(frame, "Home").click()
            await button(frame, "Party with everybody here").click()
            await expect(frame.locator(".players")).to_be_visible()
        await expect(frames[0].locator(".players li")).to_have_count(2)
        assert await pages[0].evaluate("heard") == ["HANDSHAKE", "AUTHORIZE", "AUTHENTICATE"]
        assert [cookie["name"] for cookie in await pages[0].context.cookies()] == ["person"]

        await button(frames[0], "Invite friends").click()
        await pages[0].wait_for_function("heard.at(-1) === 'OPEN_INVITE_DIALOG'")
        await expect(frames[0].locator("#toast")).to_be_hidden()
        await expect(button(frames[1], "Invite friends")).to_have_count(0)
        await pages[0].evaluate("mayInvite = false")
        await button(frames[0], "Invite friends").click()
        await expect(frames[0].locator("#toast")).to_contain_text("Create Invite permission")

        client = Client(URL(settings["WEB_URL"] + "/"), http)
        await client.enter(await link_for(ann))
        assert (await client.send("POST", "api/games", {}, Origin=FRAME_ORIGIN)).status == 401
        assert "Traceback" not in bot.log


async def link_for(member):
    return re.search(r"http://\S+[^>\s]", (await member.slash("web")).text)[0]


async def test_the_doctor_checks_the_secret_and_the_redirect(discord, settings, battleship):  # noqa: F811
    code, said = await battleship("doctor", **discord.env | settings)
    assert code == 0
    assert "the secret and the redirect are right" in said
    assert "Activity: off" in said
    code, said = await battleship("doctor", **discord.env | settings | {"DISCORD_CLIENT_SECRET": "wrong"})
    assert code == Exit.BAD_SETTING
    assert "Discord refused DISCORD_CLIENT_SECRET" in said
    (redirect,), discord.application["redirect_uris"] = discord.application["redirect_uris"], []
    assert f"Add {redirect} under Redirects" in (await battleship("doctor", **discord.env | settings))[1]
