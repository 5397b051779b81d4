"""Brings a database up to this release's schema."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from db.admin.automatic_backups import BackupFolder, Occasion
from db.admin.ownership import hand_over
from db.admin.revisions import known_revisions, revisions_folder
from db.core.engine import Database, wait_for_turn
from db.core.errors import StorageError

OLDEST_SQLITE = (3, 35)  # The first with RETURNING.


log = logging.getLogger(__name__)


async def stored_revision(database: Database) -> str | None:
    """None for an empty database. Refuses one that a newer release has written."""
    async with database.read() as connection:
        return await connection.run_sync(_revision, database)


async def is_current(database: Database) -> bool:
    """Creates no file."""
    return (not database.file or database.file.exists()) and await stored_revision(database) == known_revisions()[0]


async def prove_writable(connection: AsyncConnection) -> None:
    """Finds out a read-only database now, rather than at a player's first move."""
    await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


async def upgrade(database: Database) -> None:
    """In one transaction, so a failure leaves it as it was. A SQLite file is copied first."""
    if database.file:
        await _copy_if_outdated(database, database.file)
    async with migrating(database) as connection:
        await connection.commit()


async def _copy_if_outdated(database: Database, file: Path) -> None:
    folder = BackupFolder(file)
    with database.plain_errors():
        folder.refuse_to_start_empty()
        if not os.path.exists(file):  # noqa: ASYNC240
            return
    if await stored_revision(database) in (None, known_revisions()[0]):
        return
    try:
        copy = await asyncio.to_thread(folder.add, Occasion.UPGRADE, time.time())
    except StorageError as error:
        raise StorageError(f"The database has not been upgraded, since it could not be copied first. {error}") from None
    log.warning("Upgrading the database. To go back to the earlier release, restore this copy: %s", copy)


@asynccontextmanager
async def migrating(database: Database) -> AsyncIterator[AsyncConnection]:
    """A transaction in which the schema is the latest. It is rolled back unless the caller commits."""
    if database.file:
        _refuse_old_sqlite()
        with database.plain_errors():
            database.file.parent.mkdir(parents=True, exist_ok=True)
            if not database.file.exists():
                database.file.touch(mode=0o600)
                hand_over(database.file, database.file.resolve())
    async with database.read() as connection:
        try:
            if database.file:
                # Alembic alters a SQLite table by dropping it, which would delete the rows that cascade from it.
                await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            await wait_for_turn(connection, "migrate")
            await connection.run_sync(_upgrade, database)
            await prove_writable(connection)
            yield connection
        finally:
            await connection.invalidate()  # The pool must not hand out a connection without foreign keys.


def _refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise StorageError(
            f"This Python has SQLite {found}, and the bot needs {needed} or newer. Use a Python that brings its own, "
            "such as one from `uv python install` or conda, or use the Docker image, or set DATABASE_URL to PostgreSQL."
        )


def _revision(connection: Connection, database: Database) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in known_revisions():
        raise StorageError(
            f"The database at {database} was written by a newer release (schema {revision}; this one knows "
            f"up to {known_revisions()[0]}). It has not been touched: install the newer release."
        )
    return revision


def _upgrade(connection: Connection, database: Database) -> None:
    if _revision(connection, database) != known_revisions()[0]:
        # Only now, since Alembic would stay in memory for as long as the bot runs.
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(revisions_folder()).replace("%", "%%"))
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else repr(error)
            raise StorageError(
                f"The database at {database} could not be upgraded: {cause}. It is as it was, so the earlier "
                "release still opens it."
            ) from error
