"""Backs up and restores a SQLite file. A copy is complete before it takes its name."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from db.admin.in_use import check_file_not_in_use
from db.admin.migrate import known_revisions
from db.admin.ownership import hand_over
from db.core.errors import StorageError
from db.core.schema import DATA_TABLES

_FORCE = "Add --force to replace it."


def back_up(source: Path, destination: Path, *, force: bool) -> None:
    """Consistent even while the bot is writing."""
    destination = _behind_links(destination)
    if destination.exists() and not force:
        raise StorageError(f"{destination} already exists. {_FORCE}")
    with _copy_beside(source, destination) as copy:
        check_file_not_in_use(destination)
        _replace(destination, copy)


def restore(backup: Path, destination: Path, *, force: bool) -> None:
    destination = _behind_links(destination)
    with _copy_beside(backup, destination) as copy:
        check_file_not_in_use(destination)
        if not force and _may_hold_data(destination):
            raise StorageError(f"The database at {destination} is not empty. {_FORCE}")
        hand_over(copy, destination)
        _replace(destination, copy)


def _behind_links(file: Path) -> Path:
    """A link stays, and the file that it leads to is replaced."""
    return Path(os.path.realpath(file))


@contextmanager
def _copy_beside(source: Path, destination: Path) -> Iterator[Path]:
    if not source.is_file():
        raise StorageError(f"There is no database file at {source}.")
    if destination.exists() and destination.samefile(source):
        raise StorageError(f"{destination} is the database itself. Choose another file.")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=destination.parent, prefix=".battleship-") as folder:
            copy = Path(folder, "copy.db")
            copy.touch(mode=0o600)
            with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(copy)) as writing:
                reading.backup(writing)
                writing.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
                _check_sound(writing, source)
            yield copy
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Cannot copy {source} to {destination}: {error}") from error


def _check_sound(connection: sqlite3.Connection, source: Path) -> None:
    if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise StorageError(f"{source} is damaged.")
    if "alembic_version" not in _tables(connection):
        raise StorageError(f"{source} is not a Battleship database.")
    if not {revision for (revision,) in connection.execute("SELECT * FROM alembic_version")} & {*known_revisions()}:
        raise StorageError(f"{source} was written by a newer release, or by another program.")


def _may_hold_data(file: Path) -> bool:
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file)) as connection:
            tables = _tables(connection)
            ours = {table.name for table in DATA_TABLES}
            if tables - ours - {"alembic_version", "installation"}:
                return True
            return any(connection.execute(f"SELECT 1 FROM {name}").fetchone() for name in tables & ours)
    except sqlite3.DatabaseError:
        return True


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _replace(destination: Path, copy: Path) -> None:
    for suffix in ("-wal", "-shm"):  # An old log would be played into the new file.
        Path(f"{destination}{suffix}").unlink(missing_ok=True)
    os.replace(copy, destination)
