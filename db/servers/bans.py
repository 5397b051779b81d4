"""Who is kept out of a server's standings. A ban is found by its keyed hash."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.play.tables import players
from db.servers.tables import bans


async def store_ban(connection: AsyncConnection, guild_id: int, digest: str, player_id: int, at: int) -> bool:
    """False if the ban stood already."""
    if_stored = sa.select(players.c.id).where(players.c.id == player_id).scalar_subquery()
    insert = upsert(connection.dialect.name, bans).values(
        guild_id=guild_id, digest=digest, player_id=if_stored, banned_at=at
    )
    return (await connection.execute(insert.on_conflict_do_nothing())).rowcount > 0


async def delete_ban(connection: AsyncConnection, guild_id: int, digest: str) -> bool:
    """False if there was none."""
    delete = bans.delete().where(bans.c.guild_id == guild_id, bans.c.digest == digest)
    return (await connection.execute(delete)).rowcount > 0


async def banned_digests(connection: AsyncConnection, guild_id: int) -> Collection[str]:
    return set(await connection.scalars(sa.select(bans.c.digest).where(bans.c.guild_id == guild_id)))


def is_not_banned(guild_id: int, player_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    return player_id.not_in(sa.select(bans.c.player_id).where(bans.c.guild_id == guild_id, bans.c.player_id > 0))
