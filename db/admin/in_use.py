"""Finds out whether a bot is running on a database that is about to be copied or replaced."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from db.core.engine import Database
from db.core.errors import StorageError

_LOOKS, _PAUSE_S = 5, 0.2  # PostgreSQL lists a connection for a moment after it has closed.
_OTHERS_OF_OUR_NAME = sa.text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid() "
    "AND application_name = current_setting('application_name')"
)


async def check_not_in_use(database: Database) -> None:
    """Call it before anything else connects through `database`."""
    if database.file:
        check_file_not_in_use(database.file)
        return
    for _ in range(_LOOKS):
        if not await _another_bot_is_connected(database):
            return
        await asyncio.sleep(_PAUSE_S)
    raise _in_use(database)


def check_file_not_in_use(file: Path) -> None:
    if is_file_in_use(file):
        raise _in_use(file)


def is_file_in_use(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:  # Any other error is damage, which is a reason to restore.
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


async def _another_bot_is_connected(database: Database) -> bool:
    """A pooler keeps the connections of a bot that has stopped, so behind one there is no telling."""
    async with database.read() as connection:
        driver = (await connection.get_raw_connection()).driver_connection
        is_direct = driver and driver.get_server_pid() == await connection.scalar(sa.select(sa.func.pg_backend_pid()))
        return bool(is_direct and await connection.scalar(_OTHERS_OF_OUR_NAME))


def _in_use(database: Database | Path) -> StorageError:
    return StorageError(f"{database} is in use. Stop the bot first.")
