"""Backs up and restores a SQLite file, when the host asks."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from db.admin.automatic_backups import BackupFolder, Occasion
from db.admin.file_copy import copy_beside, move_into_place, table_names
from db.admin.in_use import check_file_not_in_use
from db.admin.ownership import hand_over
from db.core.errors import StorageError
from db.core.schema import DATA_TABLES

_FORCE = "Add --force to replace it."


def back_up(source: Path, destination: Path, *, force: bool) -> None:
    """Consistent even while the bot is writing."""
    destination = _behind_links(destination)
    if destination.exists() and not force:
        raise StorageError(f"{destination} already exists. {_FORCE}")
    with copy_beside(source, destination) as copy:
        check_file_not_in_use(destination)
        move_into_place(copy, destination)


def restore(backup: Path, database: Path, *, force: bool) -> Path | None:
    """Returns the copy of what it replaced, if it could keep one."""
    destination, replaced = _behind_links(database), None
    with copy_beside(backup, destination) as copy:
        check_file_not_in_use(destination)
        if _may_hold_data(destination):
            if not force:
                raise StorageError(f"The database at {destination} is not empty. {_FORCE}")
            with suppress(StorageError):  # Damage or a full disk may be the very reason to restore.
                replaced = BackupFolder(database).add(Occasion.RESTORE, time.time())
        hand_over(copy, destination)
        move_into_place(copy, destination)
    return replaced


def _behind_links(file: Path) -> Path:
    """A link stays, and the file that it leads to is replaced."""
    return Path(os.path.realpath(file))


def _may_hold_data(file: Path) -> bool:
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file)) as connection:
            tables = table_names(connection)
            ours = {table.name for table in DATA_TABLES}
            if tables - ours - {"alembic_version", "installation"}:
                return True
            return any(connection.execute(f"SELECT 1 FROM {name}").fetchone() for name in tables & ours)
    except sqlite3.DatabaseError:
        return True
