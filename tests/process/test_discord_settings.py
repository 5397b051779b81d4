"""What a host chose in the developer portal, and how their network reaches Discord."""

import asyncio
from contextlib import asynccontextmanager

import discord as library
import pytest
from discord import app_commands
from yarl import URL

from bot.chat.client.client import BattleshipClient
from bot.chat.client.registration import invite_links, is_registered, register
from bot.service.service import open_service
from tests.loopback.member import Member
from tests.loopback.portal import PortalDiscord
from tests.loopback.process import BotProcess
from tests.loopback.proxy import Proxy
from tests.process.support import free_port
from tests.support.migrated import migrated


@pytest.fixture
async def discord(monkeypatch):
    async with PortalDiscord() as served:
        monkeypatch.setattr(library.http.Route, "BASE", served.env["DISCORD_API_URL"])
        yield served
    assert served.faults == []


@pytest.fixture
def logged_in(discord, sqlite_url):
    """The real client in this process. Logging in registers its commands."""

    @asynccontextmanager
    async def log_in():
        async with open_service(await migrated(sqlite_url)) as service, BattleshipClient(service) as client:
            await client.login(discord.env["DISCORD_TOKEN"])
            yield client

    return log_in


async def test_the_entry_point_of_activities_is_left_alone(discord, logged_in):
    discord.switch_on_activities()
    before = dict(discord.commands["launch"], id=None)
    for _ in range(2):
        async with logged_in():
            assert discord.syncs == 1
            assert "fire" in discord.commands
    assert dict(discord.commands["launch"], id=None) == before


@pytest.mark.parametrize(
    ("guild", "user", "installs", "contexts"), [(False, True, [1], [0, 1, 2]), (True, False, [0], [0, 1])]
)
async def test_commands_and_links_claim_only_the_installs_that_are_on(
    discord, logged_in, guild, user, installs, contexts
):
    discord.allow_installs(guild=guild, user=user)
    async with logged_in() as client:
        (link,) = invite_links(client.application)
    assert discord.commands["fire"]["integration_types"] == installs
    assert discord.commands["fire"]["contexts"] == contexts
    assert ("admin" in discord.commands) == guild
    assert ("to a server" in link) == guild


async def test_the_invite_link_asks_for_threads_and_pictures(logged_in):
    async with logged_in() as client:
        asked = library.Permissions(int(URL(invite_links(client.application)[0].split()[-1]).query["permissions"]))
    assert asked >= library.Permissions(attach_files=True, create_public_threads=True, send_messages_in_threads=True)
    assert not asked & library.Permissions.elevated()


async def test_a_changed_translation_registers_the_commands_again(discord, logged_in):
    class French(app_commands.Translator):
        word = "Tirer"

        async def translate(self, string, locale, context):
            described = context.location is app_commands.TranslationContextLocation.command_description
            return self.word if described and locale is library.Locale.french else None

    async with logged_in() as client:
        await client.tree.set_translator(French())
        for word, is_new in (("Tirer", True), ("Tirer", False), ("Feu", True)):
            client.tree.translator.word = word
            assert await register(client.tree, client.service.installation) is is_new
            assert discord.commands["fire"]["description_localizations"] == {"fr": word}
        assert await is_registered(client.tree, client.service.installation)


@pytest.mark.slow
async def test_rest_replies_and_the_gateway_all_go_through_the_proxy(battleship, discord):
    nowhere = f"127.0.0.1:{free_port()}"  # Only the proxy leads anywhere.
    async with Proxy(discord, "me:half@secret/#") as proxy:
        settings = discord.env | {
            "DISCORD_API_URL": f"http://{nowhere}/api/v10",
            "DISCORD_GATEWAY_URL": f"ws://{nowhere}/",
            "DISCORD_PROXY": f"http://me:half@secret/#@{proxy.address}",
        }
        async with BotProcess(discord, **settings) as bot:
            assert "How to play" in (await Member(discord).slash("help")).text
            assert "secret" not in bot.log
        wrong = settings | {"DISCORD_PROXY": f"me:wrong@secret@{proxy.address}"}
        good, bad = await asyncio.gather(battleship("doctor", **settings), battleship("run", **wrong))
    assert good[0] == 0, good
    assert "Gateway: reachable" in good[1], good
    assert bad[0] == 69, bad
    assert "DISCORD_PROXY" in bad[1], bad
    assert "secret" not in bad[1] + good[1], bad
