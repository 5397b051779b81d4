"""Copies a SQLite database once a day, in a thread, and deletes the copies that have expired."""

import asyncio
import logging
from threading import Event

from bot.service.core.periods import DAY_S
from bot.service.core.store import Store
from db.admin.automatic_backups import BackupFolder, Occasion
from db.admin.file_copy import Damaged
from db.core.errors import StorageError
from db.core.records import Job

BACKUP_JOB = "backup"
AFTER_START_S = 60  # A start has enough to do.
LOOK_EVERY_S = 6 * 3600  # The privacy policy promises that what has run out goes within this time.

log = logging.getLogger(__name__)


async def plan_backups(store: Store) -> None:
    if store.database.file:
        await store.schedule(Job(BACKUP_JOB, "", store.now() + AFTER_START_S))


async def keep_backups(store: Store, job: Job) -> int | None:
    if store.database.file is None:  # `db copy` has brought the job to PostgreSQL.
        return None
    stop = Event()
    try:
        return await asyncio.to_thread(_copy_if_due, BackupFolder(store.database.file), store.now(), stop)
    finally:
        stop.set()  # A bot that is stopping does not wait for the copy.


def _copy_if_due(folder: BackupFolder, now: int, stop: Event) -> int:
    """Returns when to look again."""
    due_at = _next_due(folder, now)
    if due_at <= now:
        due_at = now + DAY_S
        try:
            folder.add(Occasion.DAILY, now, stop)
        except Damaged as error:
            log.error("%s Stop the bot, and restore a copy from %s.", error, folder.path)
            return now + LOOK_EVERY_S  # Nothing expires meanwhile: the copies may be all that is left.
        except StorageError as error:
            if stop.is_set():
                return now
            log.warning("Today's backup was not made. %s", error)
    folder.delete_expired(now)
    return min(due_at, now + LOOK_EVERY_S)


def _next_due(folder: BackupFolder, now: int) -> int:
    # A copy that is dated in the future was made under a wrong clock, and must not put off the next.
    made = [int(backup.made_at) for backup in folder.backups(Occasion.DAILY) if backup.made_at <= now]
    return made[0] + DAY_S if made else now
