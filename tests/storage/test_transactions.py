import asyncio
import sqlite3
import time
from contextlib import aclosing, closing, suppress

import pytest
import sqlalchemy as sa

from bot.game.match.states import Person
from db.accounts.players import store_players
from db.admin.migrate import upgrade
from db.core.batching import Batcher
from db.core.engine import Database
from db.core.errors import Conflict, StorageError
from db.core.postgres import TRUSTED_FOR_S
from db.core.sqlite import LOCK_TIMEOUT_S
from db.play.tables import players
from tests.support.migrated import migrated

NAMES = sa.select(players.c.name)


@pytest.fixture
async def database(sqlite_url):
    async with aclosing(Database(await migrated(sqlite_url))) as opened:
        yield opened


async def test_a_read_sees_each_commit_and_waits_for_no_writer(database):
    assert await database.fetch(NAMES, {}) == []
    async with database.write() as connection:
        await store_players(connection, [Person(1, "Ann")])
        assert await database.fetch(NAMES, {}) == []
    assert await database.fetch(NAMES, {}) == [("Ann",)]


async def test_a_failed_read_names_the_database_and_the_next_one_works(database):
    with pytest.raises(StorageError, match=r"games\.db cannot be used: no such table"):
        await database.fetch(sa.text("SELECT * FROM missing"), {})
    assert await database.fetch(NAMES, {}) == []


async def test_a_write_that_fails_stores_nothing(database):
    async def store_twice():
        async with database.write() as connection:
            await store_players(connection, [Person(1, "Ann")])
            await connection.execute(players.insert().values(id=1, name="Ann again"))

    with pytest.raises(Conflict):
        await store_twice()
    assert await database.fetch(NAMES, {}) == []


async def test_a_write_cancelled_while_another_program_has_the_lock_neither_blocks_the_loop_nor_keeps_it(database):
    async def store(name):
        async with database.write() as connection:
            await store_players(connection, [Person(1, name)])

    await store("Ann")
    with closing(sqlite3.connect(database.file)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(store("Cancelled"))
        await asyncio.sleep(0.05)
        waiting.cancel()
        cancelled_at = time.monotonic()
        await asyncio.sleep(0.05)
        assert not waiting.done()  # Its cleanup queues behind the statement that is still waiting.
        assert time.monotonic() - cancelled_at < LOCK_TIMEOUT_S - 1  # A blocked loop would sit out the timeout.
    await asyncio.wait([waiting])
    assert await database.fetch(NAMES, {}) == [("Ann",)]
    await store("Bob")
    assert await database.fetch(NAMES, {}) == [("Bob",)]


async def test_on_postgres_a_write_after_a_lone_read_is_still_one_transaction(postgres_url):
    async with aclosing(Database(postgres_url)) as database:
        await upgrade(database)
        assert await database.fetch(NAMES, {}) == []
        with suppress(KeyError):
            async with database.write() as connection:
                await store_players(connection, [Person(1, "Ann")])
                raise KeyError
        assert await database.fetch(NAMES, {}) == []


async def test_a_connection_that_postgres_has_dropped_is_replaced_unnoticed(postgres_url):
    process_id = sa.select(sa.func.pg_backend_pid())
    async with aclosing(Database(postgres_url)) as database, aclosing(Database(postgres_url)) as admin:
        [(dropped,)] = await database.fetch(process_id, {})
        await admin.fetch(sa.select(sa.func.pg_terminate_backend(dropped)), {})
        await asyncio.sleep(2 * TRUSTED_FOR_S)
        assert await database.fetch(process_id, {}) != [(dropped,)]


async def test_closing_waits_for_a_batch_whose_caller_was_cancelled(database_url):
    database, has_begun = Database(database_url), asyncio.Event()

    async def serve(requests):
        async with database.write() as connection:
            has_begun.set()
            for _ in range(20):
                await connection.exec_driver_sql("SELECT 1")
        return requests

    asking = asyncio.create_task(Batcher(serve)("anything"))
    await has_begun.wait()
    asking.cancel()
    await database.aclose()
    assert asyncio.all_tasks() == {asyncio.current_task()}
