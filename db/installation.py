"""Named values that belong to the installation as a whole."""

import sqlalchemy as sa

from db.engine import Database, upsert
from db.tables import installation


async def read_value(database: Database, name: str) -> str | None:
    async with database.read() as connection:
        value: str | None = await connection.scalar(sa.select(installation.c.value).where(installation.c.name == name))
    return value


async def store_value(database: Database, name: str, value: str) -> None:
    async with database.write() as connection:
        insert = upsert(connection.dialect.name, installation).values(name=name, value=value)
        await connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": value}))
