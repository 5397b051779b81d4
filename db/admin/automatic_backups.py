"""The copies that are made unasked, in a folder beside a SQLite database."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import NamedTuple

from db.admin.file_copy import UNFINISHED_PREFIX, copy_beside, free_bytes, move_into_place, stored_bytes
from db.admin.ownership import hand_over
from db.core.errors import StorageError

KEPT_OF_EACH_OCCASION = 3
KEPT_DAYS = 14  # The privacy policy states it, since a copy holds players who have been erased.
SPARE_BYTES = 50_000_000
ABANDONED_AFTER_S = 3600
_TIME_IN_NAME = "%Y-%m-%d-%H%M%S"


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


class Backup(NamedTuple):
    made_at: float
    occasion: Occasion
    file: Path


class BackupFolder:
    """Touches only files that it has named itself."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self.path = database.with_name(f"{database.name}.backups")

    def backups(self, occasion: Occasion | None = None) -> list[Backup]:
        """Newest first."""
        found = (backup for file in self.path.glob("*.db") if (backup := _as_named(file)))
        return sorted((backup for backup in found if occasion in (None, backup.occasion)), reverse=True)

    def newest(self) -> Backup | None:
        return next(iter(self.backups()), None)

    def add(self, occasion: Occasion, now: float, stop: Event | None = None) -> Path:
        """Older copies go only once the new one is whole, or to make room for it."""
        file = self._unused_name(occasion, now)
        try:
            self._create_folder()
            self._make_room()
        except OSError as error:
            raise StorageError(f"Cannot write to {self.path}: {error.strerror}.") from None
        with copy_beside(self._database, file, stop) as copy:
            hand_over(copy, file)
            move_into_place(copy, file)
        others = [backup for backup in self.backups(occasion) if backup.file != file]
        for backup in others[KEPT_OF_EACH_OCCASION - 1 :]:
            _delete(backup)
        return file

    def delete_expired(self, now: float) -> None:
        """Also what a process that was killed has left half written."""
        for backup in self.backups():
            if backup.made_at <= now - KEPT_DAYS * 24 * 3600:
                _delete(backup)
        for folder in self.path.glob(f"{UNFINISHED_PREFIX}*"):
            with suppress(OSError):
                if folder.stat().st_mtime < now - ABANDONED_AFTER_S:
                    shutil.rmtree(folder)

    def refuse_to_start_empty(self) -> None:
        """Copies of an empty database would push out the last ones that hold the games."""
        if not self._database.exists() and (newest := self.newest()):
            raise StorageError(
                f"The database at {self._database} is missing, but there are copies of it. To get your games back: "
                f'battleship db restore "{newest.file}". To start with no games, delete {self.path}.'
            )

    def _create_folder(self) -> None:
        if not self.path.exists():
            self.path.mkdir(mode=0o700, exist_ok=True)
            hand_over(self.path, self._database)

    def _make_room(self) -> None:
        """After the copy, the database must still have room to double, as it may in a migration."""
        needed = 2 * stored_bytes(self._database) + SPARE_BYTES
        expendable = self.backups(Occasion.DAILY)[1:]
        while expendable and free_bytes(self.path) < needed:
            _delete(expendable.pop())
        if (free := free_bytes(self.path)) < needed:
            raise StorageError(
                f"A copy of the database needs {needed / 1e6:.0f} MB free in {self.path}, which has {free / 1e6:.0f}. "
                "Make room, or make that folder a link to another disk."
            )

    def _unused_name(self, occasion: Occasion, now: float) -> Path:
        while (file := self.path / f"{datetime.fromtimestamp(now, UTC):{_TIME_IN_NAME}}-{occasion}.db").exists():
            now += 1
        return file


def _as_named(file: Path) -> Backup | None:
    if name := re.fullmatch(r"([\d-]+)-([a-z-]+)", file.stem):
        with suppress(ValueError):
            made = datetime.strptime(name[1], _TIME_IN_NAME).replace(tzinfo=UTC)
            return Backup(made.timestamp(), Occasion(name[2]), file)
    return None


def _delete(backup: Backup) -> None:
    with suppress(OSError):  # Windows refuses while a program has it open. It is tried again with the next copy.
        backup.file.unlink()
