import asyncio

import pytest

from bot.chat.client import connection
from bot.chat.client.client import BattleshipClient
from bot.chat.core.delivery import Delivery
from bot.exits import Exit, Fatal
from bot.service.jobs.installation import Installation
from bot.service.service import open_service
from db.core.errors import StorageError
from db.core.records import WaysIn


@pytest.fixture
async def refused_client(sqlite_url, monkeypatch):
    """Its connection fails a moment after the login, without dialling anything."""

    async def refuse(client, token, logged_in):
        logged_in.set()
        await asyncio.sleep(0.01)
        raise Fatal("refused", Exit.BAD_TOKEN)

    monkeypatch.setattr(connection, "_connect", refuse)
    async with open_service(sqlite_url) as service:
        yield BattleshipClient(service, shard_count=1)


async def test_a_chore_has_finished_cleaning_up_before_the_database_closes(refused_client, monkeypatch):
    cleaned_up = []

    async def chore():
        try:
            await asyncio.Future()
        finally:
            await asyncio.sleep(0.05)
            cleaned_up.append(True)

    with pytest.raises(Fatal):
        await connection.serve(refused_client, "token", chore)
    assert cleaned_up == [True]


@pytest.mark.logs_errors
async def test_a_chore_stops_even_if_its_clean_up_fails(server, monkeypatch):
    pruning = asyncio.Event()

    async def prune(_):
        pruning.set()
        try:
            await asyncio.Future()
        finally:
            raise StorageError("the rollback failed")

    monkeypatch.setattr(Installation, "prune", prune)
    chore = asyncio.create_task(server.service.run_jobs(WaysIn))
    await pruning.wait()
    chore.cancel()
    await asyncio.wait([chore], timeout=5)
    assert chore.cancelled()


async def test_a_reply_that_comes_too_late_to_send_logs_no_traceback(server, ann, monkeypatch, caplog):
    async def session_is_closed(*_):
        monkeypatch.setattr(server.env.bot, "is_closed", lambda: True)
        raise RuntimeError("Session is closed")

    monkeypatch.setattr(Delivery, "show", session_is_closed)
    await ann.member.slash(ann.channel, "help")
    monkeypatch.undo()
    assert "The reply to /help was not delivered: the bot is stopping" in caplog.text
    assert "Traceback" not in caplog.text
