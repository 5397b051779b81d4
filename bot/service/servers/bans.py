"""A banned player is free to play, but out of one server's standings, recaps and tournaments."""

from collections.abc import Iterable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.service.core.digests import digester
from db.servers.bans import banned_digests, delete_ban, store_ban
from db.standings.ratings import take_back_gains


async def banned_among(connection: AsyncConnection, guild_id: int, player_ids: Iterable[int]) -> set[int]:
    if not (banned := await banned_digests(connection, guild_id)):
        return set()
    digest = await digester(connection)
    return {player_id for player_id in player_ids if digest("ban", guild_id, player_id) in banned}


async def ban(connection: AsyncConnection, guild_id: int, player_id: int, at: int) -> bool:
    """False if the player was banned already."""
    digest = await digester(connection, writing=True)
    await take_back_gains(connection, guild_id, player_id)
    return await store_ban(connection, guild_id, digest("ban", guild_id, player_id), player_id, at)


async def unban(connection: AsyncConnection, guild_id: int, player_id: int) -> bool:
    """False if the player was not banned."""
    digest = await digester(connection)
    await take_back_gains(connection, guild_id, player_id, undo=True)
    return await delete_ban(connection, guild_id, digest("ban", guild_id, player_id))
