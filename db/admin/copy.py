"""Copies every row from one database to another, in one transaction."""

from collections.abc import Callable

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.admin.migrate import is_current, upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from db.core.schema import DATA_TABLES, SCHEMA

ROWS_AT_ONCE = 5_000


async def copy_database(
    source: Database, target: Database, progress: Callable[[str, int, int], None], *, force: bool
) -> dict[str, int]:
    """Returns the rows in each table, counted on both sides. `progress` gets a table, the rows done and its total."""
    if str(source) == str(target) or (source.file and target.file and source.file.resolve() == target.file.resolve()):
        raise StorageError("That is the database in DATABASE_URL itself. Give the URL to copy it to.")
    if not await is_current(source):
        raise StorageError(f"The database at {source} is missing or not up to date. Run `battleship db upgrade` first.")
    await upgrade(target)
    counts = {}
    async with source.snapshot() as reading, target.write() as writing:
        if not force and any([await _count(writing, table) for table in DATA_TABLES]):
            raise StorageError(f"The database at {target} is not empty. Add --force to replace what it holds.")
        for table in reversed(SCHEMA.sorted_tables):
            await writing.execute(table.delete())
        for table in SCHEMA.sorted_tables:
            counts[table.name], done = await _count(reading, table), 0
            async with reading.stream(sa.select(table)) as result:
                async for rows in result.mappings().partitions(ROWS_AT_ONCE):
                    await writing.execute(table.insert(), [dict(row) for row in rows])
                    done += len(rows)
                    progress(table.name, done, counts[table.name])
            if (copied := await _count(writing, table)) != counts[table.name]:
                raise StorageError(
                    f"{table.name} has {counts[table.name]} rows but its copy {copied}. Nothing was kept."
                )
    return counts


async def _count(connection: AsyncConnection, table: sa.Table) -> int:
    return (await connection.execute(sa.select(sa.func.count()).select_from(table))).scalar_one()
