import asyncio
from unittest.mock import Mock

from bot.service.servers.bans import ban, unban
from bot.service.servers.settings import Servers, ServerSettings


async def test_a_locale_is_written_only_when_it_changes(service, monkeypatch):
    database = service.store.database
    servers = Servers(database, service.store.now)
    assert await servers.settings(7) == await servers.settings(None) == ServerSettings()
    await servers.note_locale(7, "fr")
    assert (await Servers(database, service.store.now).settings(7)).locale == "fr"
    monkeypatch.setattr(database, "read", None)
    await servers.note_locale(7, "fr")
    assert await servers.settings(7) == ServerSettings(locale="fr")


async def test_a_burst_of_commands_writes_the_locale_once(service, monkeypatch):
    write = Mock(wraps=service.store.database.write)
    monkeypatch.setattr(service.store.database, "write", write)
    await asyncio.gather(*(service.store.servers.note_locale(7, "fr") for _ in range(20)))
    assert write.call_count == 1


async def test_a_ban_is_one_servers(service):
    servers = Servers(service.store.database, service.store.now)
    async with service.store.database.write() as connection:
        assert [await ban(connection, 7, 1, 0), await ban(connection, 7, 1, 0)] == [True, False]
    assert await servers.banned_among(7, [1, 2]) == {1}
    assert not await servers.is_banned(8, 1)
    async with service.store.database.write() as connection:
        assert [await unban(connection, 7, 1), await unban(connection, 7, 1)] == [True, False]
    assert not await servers.is_banned(7, 1)
