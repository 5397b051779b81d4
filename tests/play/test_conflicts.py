"""Work that meets a conflict starts again, but not for ever."""

import logging

import pytest

from bot.service.core.conflicts import MAX_ATTEMPTS, retry_on_conflict
from bot.service.core.errors import Busy
from db.core.errors import Conflict


def conflicting(times):
    conflicts = [Conflict("a key is taken\nDETAIL: Failing row contains (Ann).")] * times

    async def attempt():
        if conflicts:
            raise conflicts.pop()
        return "stored"

    return attempt


async def test_a_conflict_that_clears_is_not_logged(caplog):
    assert await retry_on_conflict("Saving", conflicting(MAX_ATTEMPTS - 1)) == "stored"
    assert caplog.records == []


@pytest.mark.logs_errors
async def test_one_that_never_clears_is_logged_with_its_cause_and_no_names(caplog):
    with pytest.raises(Busy):
        await retry_on_conflict("Saving", conflicting(MAX_ATTEMPTS))
    (record,) = caplog.records
    assert record.levelno == logging.ERROR
    assert record.getMessage() == f"Saving gave up after {MAX_ATTEMPTS} conflicts. The last was: a key is taken"
