"""Each server's settings."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.servers.tables import servers

_SERVERS = sa.select(servers).where(servers.c.guild_id.in_(sa.bindparam("ids", expanding=True)))


async def read_servers(database: Database, guild_ids: Sequence[int]) -> list[Mapping[Any, Any]]:
    """Each server's columns, or none for a server that is not stored."""
    async with database.read() as connection:
        found = {row["guild_id"]: row for row in (await connection.execute(_SERVERS, {"ids": guild_ids})).mappings()}
    return [found.get(guild_id, {}) for guild_id in guild_ids]


async def store_settings(connection: AsyncConnection, guild_id: int, changes: Mapping[str, object]) -> None:
    insert = upsert(connection.dialect.name, servers).values(guild_id=guild_id, **changes)
    await connection.execute(insert.on_conflict_do_update(index_elements=["guild_id"], set_=dict(changes)))


async def claim_role_ping(database: Database, guild_id: int, at: int, unless_since: int) -> bool:
    """Notes a ping, or returns False if there was one after `unless_since`."""
    last = sa.func.coalesce(servers.c.role_pinged_at, 0)
    claim = servers.update().where(servers.c.guild_id == guild_id, last <= unless_since).values(role_pinged_at=at)
    async with database.write() as connection:
        return (await connection.execute(claim)).rowcount > 0
