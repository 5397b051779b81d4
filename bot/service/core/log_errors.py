"""Lets work that no player waits for fail without ending the bot."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.game.errors import Refusal
from db.core.errors import StorageError

log = logging.getLogger(__name__)


class TryLater(Exception):
    """A passing trouble outside the bot. Its message is all that the host needs."""


@contextmanager
def log_errors(chore: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, TryLater) as trouble:
        log.warning("%s has to wait: %s", chore, trouble)
    except StorageError as error:
        log.error("%s failed: %s", chore, error)
    except Exception:
        log.exception("%s failed", chore)
    # An error in a query's clean-up replaces the cancellation that caused it, and the bot would never stop.
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
