"""Brings a database up to this release's schema."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.engine import Database, wait_for_turn
from db.errors import StorageError


def _config() -> Config:
    package = Path(__file__).parent
    in_wheel = package / "_migrations"
    folder = in_wheel if in_wheel.is_dir() else package.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@cache
def known_revisions() -> tuple[str, ...]:
    """Newest first."""
    return tuple(script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions())


async def stored_revision(database: Database) -> str | None:
    """None for an empty database. Refuses one that a newer release has written."""
    async with database.read() as connection:
        return await connection.run_sync(_revision, database)


async def upgrade(database: Database) -> None:
    if database.file:
        with database.plain_errors():
            database.file.parent.mkdir(parents=True, exist_ok=True)
            if not database.file.exists():
                database.file.touch(mode=0o600)
    async with database.read() as connection:
        try:
            if database.file:
                # Alembic alters a SQLite table by dropping it, which would delete the rows that cascade from it.
                await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            await wait_for_turn(connection, "migrate")
            await connection.run_sync(_upgrade, database)
            # A write, even with nothing to migrate, so that a read-only database is found out now.
            await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
            await connection.commit()
        finally:
            await connection.invalidate()  # The pool must not hand out a connection without foreign keys.


def _revision(connection: Connection, database: Database) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in known_revisions():
        raise StorageError(
            f"The database at {database} was written by a newer release (schema {revision}; this one knows "
            f"up to {known_revisions()[0]}). It has not been touched: install the newer release."
        )
    return revision


def _upgrade(connection: Connection, database: Database) -> None:
    if _revision(connection, database) != known_revisions()[0]:
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
