import pytest

from bot.chat.client.client import BattleshipClient
from bot.chat.client.registration import is_registered, register
from bot.chat.client.translator import CONTEXT
from bot.i18n.languages import catalogue, languages
from bot.service.service import open_service
from tests.process.test_discord_settings import discord
from tests.support.migrated import migrated

__all__ = ["discord"]


@pytest.mark.slow
async def test_a_changed_entry_of_any_catalogue_registers_the_commands_again(discord, sqlite_url, monkeypatch):
    async with open_service(await migrated(sqlite_url)) as service, BattleshipClient(service) as client:
        await client.login(discord.env["DISCORD_TOKEN"])
        for language in languages()[1:]:
            assert await is_registered(client.tree, service.installation)
            reworded = f"Reworded in {language}"
            monkeypatch.setitem(catalogue(language)._catalog, f"{CONTEXT}\x04How to play", reworded)
            assert await register(client.tree, service.installation)
            assert reworded in discord.commands["help"]["description_localizations"].values()
