"""Named values that belong to the installation as a whole."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.jobs.tables import installation


async def read_value(database: Database, name: str) -> str | None:
    async with database.read() as connection:
        value: str | None = await connection.scalar(sa.select(installation.c.value).where(installation.c.name == name))
    return value


async def store_value(database: Database, name: str, value: str) -> None:
    async with database.write() as connection:
        insert = upsert(connection.dialect.name, installation).values(name=name, value=value)
        await connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


async def value_or_first(database: Database, name: str, first: str) -> str:
    """The stored value, which becomes `first` if there is none yet."""
    async with database.write() as connection:
        insert = upsert(connection.dialect.name, installation).values(name=name, value=first)
        await connection.execute(insert.on_conflict_do_nothing())
    return await read_value(database, name) or first


_NAME = "hash key"


async def read_hash_key(connection: AsyncConnection) -> str | None:
    key: str | None = await connection.scalar(sa.select(installation.c.value).where(installation.c.name == _NAME))
    return key


async def offer_hash_key(connection: AsyncConnection, key: str) -> None:
    """The first offer stands."""
    insert = upsert(connection.dialect.name, installation).values(name=_NAME, value=key)
    await connection.execute(insert.on_conflict_do_nothing())
