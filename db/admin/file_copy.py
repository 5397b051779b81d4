"""Copies a SQLite file, even while the bot writes to it. A copy is whole and checked before it takes its name."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from db.admin.revisions import known_revisions
from db.core.errors import StorageError

UNFINISHED_PREFIX = ".battleship-"
_PAGES_AT_ONCE, _STEPS_BETWEEN_LOOKS = 256, 100_000


class Damaged(StorageError):
    """The file is gone, or is not a sound database."""


@contextmanager
def copy_beside(source: Path, destination: Path, stop: Event | None = None) -> Iterator[Path]:
    """Gives a copy on the destination's disk, and deletes it unless the block moves it. `stop` cuts it short."""
    if not source.is_file():
        raise Damaged(f"There is no database file at {source}.")
    if destination.exists() and destination.samefile(source):
        raise StorageError(f"{destination} is the database itself. Choose another file.")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=destination.parent, prefix=UNFINISHED_PREFIX) as folder:
            copy = Path(folder, "copy.db")
            copy.touch(mode=0o600)
            _write_copy(source, copy, stop or Event())
            yield copy
    except (sqlite3.Error, OSError) as error:
        message = f"Cannot copy {source} to {destination}: {error}"
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(message) from error
        raise StorageError(message) from error


def move_into_place(copy: Path, destination: Path) -> None:
    try:
        for suffix in ("-wal", "-shm"):  # An old log would be played into the new file.
            Path(f"{destination}{suffix}").unlink(missing_ok=True)
        os.replace(copy, destination)
    except PermissionError:  # Windows refuses while any program has the file open.
        raise StorageError(
            f"Cannot replace {destination}: another program has it open, or you may not change it."
        ) from None


def stored_bytes(file: Path) -> int:
    """With its write-ahead log, so no copy is larger."""
    return sum(part.stat().st_size for part in (file, Path(f"{file}-wal")) if part.exists())


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def table_names(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _write_copy(source: Path, copy: Path, stop: Event) -> None:
    with (
        closing(sqlite3.connect(source)) as reading,
        closing(sqlite3.connect(copy)) as writing,
        copy.open("r+b") as written,
    ):

        def after_some_pages(*_: int) -> None:
            if stop.is_set():
                raise StorageError("The copy was stopped.")
            os.fsync(written.fileno())  # In small parts, or a player's commit would wait while all of it is flushed.

        # Without one snapshot for every step, each move would make the copy start again.
        reading.execute("BEGIN")
        table_names(reading)
        reading.backup(writing, pages=_PAGES_AT_ONCE, progress=after_some_pages)
        reading.rollback()
        writing.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
        writing.set_progress_handler(stop.is_set, _STEPS_BETWEEN_LOOKS)
        _check_sound(writing, source)


def _check_sound(connection: sqlite3.Connection, source: Path) -> None:
    if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise Damaged(f"{source} is damaged.")
    if "alembic_version" not in table_names(connection):
        raise StorageError(f"{source} is not a Battleship database.")
    if not {revision for (revision,) in connection.execute("SELECT * FROM alembic_version")} & {*known_revisions()}:
        raise StorageError(f"{source} was written by a newer release, or by another program.")
