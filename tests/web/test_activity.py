"""What the site asks of a stand-in Discord, and the Activity inside a stand-in for its app."""

import re

import pytest
from playwright.async_api import expect
from yarl import URL

from bot.web.accounts import discord_routes
from bot.web.core import guard
from bot.web.core.discord_api import DiscordApi
from bot.web.core.rates import Rate
from bot.web.core.site import Access
from tests.loopback.member import Member
from tests.loopback.server import APP_ID, TOKEN
from tests.loopback.sign_in import FRAME_ORIGIN, SECRET, SignInDiscord, activity_proxy
from tests.support.games import query
from tests.web.browser import CHROMIUM, PHONE, button, chromium, link
from tests.web.conftest import require
from tests.web.support import Client, files_named_by, on_sqlite_alone

pytestmark = on_sqlite_alone()

SITE_URL = URL("https://play.example/")
LAUNCH = "?frame_id=f-1&instance_id=i-1"
NOT_VOUCHED = "Discord did not confirm who you are. Try again."


@pytest.fixture
async def discord():
    async with SignInDiscord() as served:
        yield served
    assert served.faults == []


@pytest.fixture
def site_options(discord):
    api = DiscordApi(lambda: int(APP_ID), SECRET, TOKEN, SITE_URL, URL(discord.env["DISCORD_API_URL"]))
    return {"discord": api, "public_url": SITE_URL, "access": Access.OPEN}


@pytest.fixture
def frame(address, http):
    """Asks as Discord's proxy does, for anybody."""
    client = Client(address, http)
    client.headers = {"Host": URL(FRAME_ORIGIN).host, "Origin": FRAME_ORIGIN}
    return client


def joined(discord, name="Ann"):
    member = Member(discord, name)
    discord.people[member.id] = member
    discord.instances.setdefault("i-1", []).append(member)
    return member


async def enter(discord, frame, code=None):
    code = code or discord._new_code(joined(discord).id, None)
    return await frame.send("POST", "api/activity", {"code": code, "instance": "i-1"})


async def test_every_request_names_the_bot_as_discord_asks(discord, frame):
    assert (await enter(discord, frame)).status == 200


@pytest.mark.parametrize("route", ["token", "@me", "i-1"])
async def test_a_short_rate_limit_is_logged_and_waited_out(discord, frame, caplog, route):
    discord.rate_limits[route] = [0.05, 0.05]
    assert (await enter(discord, frame)).status == 200
    assert caplog.text.count("Discord is rate limiting") == 2


async def test_a_rate_limit_that_keeps_coming_back_is_given_up_on(discord, frame):
    discord.rate_limits["token"] = [0.01] * 50
    assert (await enter(discord, frame)).status == 409
    assert len(discord.rate_limits["token"]) == 47


async def test_during_a_long_rate_limit_players_are_told_the_wait_and_discord_is_left_alone(discord, frame):
    discord.rate_limits["token"] = [600]
    for _ in range(2):
        answer = await enter(discord, frame)
        assert await answer.json() == {"error": "Discord is busy. Try again in 10 minutes."}


async def test_a_ban_is_logged_with_its_length(discord, frame, caplog):
    discord.is_banned = True
    assert await (await enter(discord, frame)).json() == {"error": "Discord is busy. Try again in 1 hour."}
    assert "for 3600.0 s" in caplog.text


def test_discords_apps_may_frame_the_site_under_either_of_their_names(service):
    origins = DiscordApi(lambda: 1, SECRET, TOKEN, SITE_URL).app_origins
    assert {"https://discord.com", "https://discordapp.com", "https://canary.discordapp.com"} <= set(origins)


async def test_many_launch_it_from_the_proxys_one_address(discord, frame, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS", Rate("requests", 2, 60))
    monkeypatch.setattr(guard, "FILES", Rate("files", 2, 60))
    monkeypatch.setattr(discord_routes, "SIGN_INS", Rate("sign-ins", 2, 60))
    files = await files_named_by(frame, LAUNCH)
    for _ in range(4):
        for path in (LAUNCH, files[-1], "manifest.json", "api/session"):
            assert (await frame.send("GET", path)).status == 200
        session = (await (await enter(discord, frame)).json())["session"]
        assert (await frame.send("GET", "api/home", Authorization=f"Bearer {session}")).status == 200
    assert (await frame.send("GET", "api/watch")).status == 429


async def test_launches_have_a_limit_of_their_own(frame, monkeypatch):
    monkeypatch.setattr(guard, "LAUNCHES", Rate("launches", 2, 60))
    assert [(await frame.send("GET", LAUNCH)).status for _ in range(3)] == [200, 200, 429]


async def test_codes_that_discord_refuses_are_limited(discord, frame, monkeypatch):
    monkeypatch.setattr(discord_routes, "SIGN_INS", Rate("sign-ins", 2, 60))
    assert [(await enter(discord, frame, "wrong")).status for _ in range(3)] == [409, 409, 429]


@pytest.fixture
async def launch(discord, address, tmp_path):
    """Opens the Activity on a phone. Gives the app's page, and the frame in it."""
    require(CHROMIUM, "Browser tests: install Chromium to run them")
    async with activity_proxy(address.port, tmp_path) as flags, chromium(*flags) as browser:
        app = await browser.new_page(**PHONE)

        async def launched(refusals=0):
            await app.goto(discord.login_url(joined(discord), f"/activity?instance_id=i-1&refusals={refusals}"))
            return app.frame_locator("iframe")

        launched.app = app
        yield launched
        assert await app.evaluate("loads") == 1


@pytest.mark.slow
async def test_somebody_who_refuses_at_first_can_try_again(launch):
    activity = await launch(refusals=1)
    await expect(activity.get_by_text(NOT_VOUCHED)).to_be_visible()
    await button(activity, "Try again").tap()
    await expect(button(activity, "Duel somebody here")).to_be_visible()
    assert await launch.app.evaluate("heard") == ["HANDSHAKE", "AUTHORIZE", "AUTHORIZE", "AUTHENTICATE"]


@pytest.mark.slow
async def test_a_link_out_opens_through_discord_and_the_activity_goes_on(launch):
    activity = await launch()
    await link(activity, "Settings").tap()
    await link(activity, "Privacy").tap()
    await launch.app.wait_for_function("opened.length", timeout=10_000)
    assert await launch.app.evaluate("opened") == ["https://play.example/privacy"]

    await link(activity, "Privacy").evaluate("link => link.href = 'https://elsewhere.example/a?b'")
    await launch.app.evaluate("mayOpenLinks = false")
    await link(activity, "Privacy").tap()
    await expect(activity.locator("#toast")).to_have_text("Discord did not open https://elsewhere.example/a?b")
    await link(activity, "Play").tap()
    await expect(button(activity, "Duel somebody here")).to_be_visible()


@pytest.mark.slow
async def test_the_settings_offer_no_download_but_say_where_to_get_one(launch):
    activity = await launch()
    await link(activity, "Settings").tap()
    await expect(activity.get_by_text("To download your games, use /settings in Discord.")).to_be_visible()
    await expect(link(activity, "Download my games")).to_have_count(0)


@pytest.mark.slow
async def test_somebody_who_deletes_their_data_is_stored_again_only_if_they_ask(service, launch):
    activity = await launch()
    await link(activity, "Settings").tap()
    await button(activity, "Delete my data").tap()
    await button(activity, "Delete").tap()
    await expect(button(activity, "Try again")).to_be_visible()
    assert await query(service, "SELECT name FROM players WHERE name = 'Ann'") == []
    await button(activity, "Try again").tap()
    await expect(link(activity, "Profile")).to_be_visible()


@pytest.mark.slow
async def test_it_outlasts_an_upgrade_that_takes_its_scripts_away(launch):
    activity = await launch()
    await expect(button(activity, "Duel somebody here")).to_be_visible()
    await launch.app.wait_for_load_state("networkidle")
    await launch.app.route("**/*.js", lambda route: route.fulfill(status=404))
    await link(activity, "Profile").tap()
    await expect(activity.get_by_role("heading", level=1)).to_contain_text("Ann")


@pytest.mark.slow
async def test_a_script_that_does_not_load_is_explained_and_never_reloads_it(launch):
    await launch.app.route("**/pages/settings.js", lambda route: route.fulfill(status=404))
    activity = await launch()
    await link(activity, "Settings").tap()
    await expect(activity.get_by_role("heading", name=re.compile("launch it again"))).to_be_visible()
