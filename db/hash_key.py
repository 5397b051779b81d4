"""The key of the hashes that stand for a player where their id may not be kept."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.engine import upsert
from db.tables import installation

_NAME = "hash key"


async def read_hash_key(connection: AsyncConnection) -> str | None:
    key: str | None = await connection.scalar(sa.select(installation.c.value).where(installation.c.name == _NAME))
    return key


async def offer_hash_key(connection: AsyncConnection, key: str) -> None:
    """The first offer stands."""
    insert = upsert(connection.dialect.name, installation).values(name=_NAME, value=key)
    await connection.execute(insert.on_conflict_do_nothing())
