"""Brings a database up to this release's schema."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncConnection

from db.admin.ownership import hand_over
from db.core.engine import Database, wait_for_turn
from db.core.errors import StorageError

OLDEST_SQLITE = (3, 35)  # The first with RETURNING.


def revisions_folder() -> Path:
    package = Path(__file__).parents[1]
    in_wheel = package / "_migrations"
    return in_wheel if in_wheel.is_dir() else package.parent / "migrations"


@cache
def known_revisions() -> tuple[str, ...]:
    """Newest first. Revisions are numbered, and each file's name starts with its number."""
    files = (revisions_folder() / "versions").glob("[0-9]*.py")
    return tuple(sorted((file.name.partition("_")[0] for file in files), reverse=True))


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
    async with migrating(database) as connection:
        await connection.commit()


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
        command.upgrade(config, "head")
