"""Starts work again when somebody else has written first."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.service.core.errors import Busy
from db.core.errors import Conflict

MAX_ATTEMPTS = 30

Result = TypeVar("Result")

log = logging.getLogger(__name__)


async def retry_on_conflict(description: str, attempt: Callable[[], Awaitable[Result]]) -> Result:
    """`attempt` must read afresh each time. A conflict that never clears is probably a bug, so the host is told."""
    for _ in range(MAX_ATTEMPTS):
        try:
            return await attempt()
        except Conflict as conflict:
            cause, _, _ = str(conflict).partition("\n")  # On later lines PostgreSQL quotes the row, names included.
    log.error("%s gave up after %d conflicts. The last was: %s", description, MAX_ATTEMPTS, cause)
    raise Busy
