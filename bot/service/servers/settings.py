"""Each server's settings. Every command reads them, so they are kept in memory."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.service.servers.bans import banned_among
from db.core.batching import Batcher
from db.core.engine import Database
from db.core.errors import StorageError
from db.servers.settings import claim_role_ping, read_servers, store_settings

ROLE_PING_EVERY_S = 600
SERVERS_REMEMBERED = 20_000
# A server's commands all reach one process, which sees a change at once. Any other sees it within this time.
REMEMBERED_FOR_S = 300


class ServerSettings(NamedTuple):
    channel_id: int | None = None  # For announcements. Nothing is posted without one.
    recap: bool = True
    hour: int | None = None  # Of the recap, in `timezone`. Default: as the UTC day ends.
    timezone: str | None = None  # Default: UTC.
    style: str | None = None  # For players who have chosen none.
    role_id: int | None = None  # Pinged for open challenges.
    standard_only: bool = False
    language: str | None = None  # Of shared messages. Default: that of `locale`.
    locale: str | None = None  # The server's own in Discord, as last seen.
    lobby: bool = True  # Whether members may look for strangers here.
    web_leaderboard: bool = False  # Whether members see the leaderboard, in /play and on the site.
    monthly_seasons: bool = False


DEFAULTS = ServerSettings()


class Servers:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock
        self._read = Batcher(partial(read_servers, database))
        self._remembered: TTLCache[int, ServerSettings] = TTLCache(SERVERS_REMEMBERED, REMEMBERED_FOR_S, clock)

    async def settings(self, guild_id: int | None) -> ServerSettings:
        if guild_id is None:
            return DEFAULTS
        if remembered := self._remembered.get(guild_id):
            return remembered
        stored = await self._stored(guild_id)
        return self._remembered.setdefault(guild_id, stored)  # A change made during the read is the newer.

    async def reload(self, guild_id: int) -> ServerSettings:
        """For whoever has just changed them, or must not act on old ones."""
        settings = self._remembered[guild_id] = await self._stored(guild_id)
        return settings

    async def note_locale(self, guild_id: int | None, locale: str | None) -> ServerSettings:
        """Lets a message that answers no command, such as the recap, speak the server's language."""
        settings = await self.settings(guild_id)
        if guild_id is None or locale in (None, settings.locale):
            return settings
        self._remembered[guild_id] = settings._replace(locale=locale)  # At once, so that a burst writes it once.
        with suppress(StorageError):  # A full disk must not stop the commands that only read.
            async with self._database.write() as connection:
                await store_settings(connection, guild_id, {"locale": locale})
        return await self.reload(guild_id)

    async def role_to_ping(self, guild_id: int | None) -> int | None:
        """The role to tell of an open challenge, unless it was told of one lately. Asking counts as a ping."""
        role_id, now = (await self.settings(guild_id)).role_id, int(self._clock())
        if guild_id and role_id and await claim_role_ping(self._database, guild_id, now, now - ROLE_PING_EVERY_S):
            return role_id
        return None

    async def is_banned(self, guild_id: int | None, player_id: int) -> bool:
        return bool(await self.banned_among(guild_id, [player_id]))

    async def banned_among(self, guild_id: int | None, player_ids: Iterable[int]) -> set[int]:
        if guild_id is None:
            return set()
        async with self._database.read() as connection:
            return await banned_among(connection, guild_id, player_ids)

    async def _stored(self, guild_id: int) -> ServerSettings:
        row = await self._read(guild_id)
        return ServerSettings(*(row[name] for name in ServerSettings._fields)) if row else DEFAULTS
