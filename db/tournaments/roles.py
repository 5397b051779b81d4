"""Who holds a champion's role."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.tournaments.tables import role_holders


async def store_holder(connection: AsyncConnection, guild_id: int, role_id: int, player_id: int) -> None:
    insert = upsert(connection.dialect.name, role_holders).values(
        guild_id=guild_id, role_id=role_id, player_id=player_id
    )
    await connection.execute(insert.on_conflict_do_nothing())


async def take_holders(connection: AsyncConnection, *conditions: sa.ColumnElement[bool]) -> Sequence[sa.RowMapping]:
    """Deletes them, and returns what they were."""
    return (await connection.execute(role_holders.delete().where(*conditions).returning(role_holders))).mappings().all()


async def take_role_from_others(connection: AsyncConnection, role_id: int, keeper_id: int) -> Sequence[sa.RowMapping]:
    return await take_holders(connection, role_holders.c.role_id == role_id, role_holders.c.player_id != keeper_id)


async def take_roles_of(connection: AsyncConnection, player_id: int) -> Sequence[sa.RowMapping]:
    return await take_holders(connection, role_holders.c.player_id == player_id)
