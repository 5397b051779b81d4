"""On SQLite, brief statements run on the event loop, and whatever can wait or take long does not."""

import asyncio
import sqlite3
import time
from contextlib import aclosing, closing
from threading import current_thread

import pytest
import sqlalchemy as sa

from db.engine import Database
from db.errors import Conflict, StorageError
from db.players import erase_player, store_names
from db.sqlite import LOCK_TIMEOUT_S
from db.tables import players
from tests.migrated import migrated

NAMES = sa.select(players.c.name)


@pytest.fixture
async def database(sqlite_url):
    async with aclosing(Database(await migrated(sqlite_url))) as opened:
        yield opened


async def traced(connection):
    """Collects the first word of each later statement, and whether the event loop ran it."""
    loop, seen = current_thread(), []
    driver = (await connection.get_raw_connection()).driver_connection
    await driver.set_trace_callback(lambda sql: seen.append((sql.split()[0], current_thread() is loop)))
    return seen


async def test_a_brief_write_leaves_the_loop_only_for_the_lock_and_the_disk(database):
    async with database.read() as connection:
        seen = await traced(connection)
    async with database.write(brief=True) as connection:
        await store_names(connection, {1: "Ann"})
    assert seen == [("BEGIN", False), ("INSERT", True), ("COMMIT", False)]
    async with database.read() as connection:
        await connection.execute(NAMES)
    assert seen[-1] == ("SELECT", False)


async def test_erasing_a_player_leaves_the_loop_in_the_middle_of_a_brief_write(database):
    async with database.write(brief=True) as connection:
        seen = await traced(connection)
        await erase_player(connection, 1)
        assert seen[-3:] == [("INSERT", False), ("DELETE", False), ("DELETE", False)]
        await store_names(connection, {2: "Bob"})
        assert seen[-1] == ("INSERT", True)


async def test_a_look_up_sees_each_commit_and_waits_for_no_writer(database):
    assert await database.look_up(NAMES, {}) == []
    async with database.write() as connection:
        await store_names(connection, {1: "Ann"})
        assert await database.look_up(NAMES, {}) == []
    assert await database.look_up(NAMES, {}) == [("Ann",)]


async def test_a_failed_look_up_names_the_database_and_the_next_one_works(database):
    with pytest.raises(StorageError, match=r"games\.db cannot be used: no such table"):
        await database.look_up(sa.text("SELECT * FROM missing"), {})
    assert await database.look_up(NAMES, {}) == []


async def test_a_broken_connection_for_look_ups_is_replaced(database):
    await database.look_up(NAMES, {})
    database._reader.connection.driver_connection.close()
    with pytest.raises(StorageError):
        await database.look_up(NAMES, {})
    assert await database.look_up(NAMES, {}) == []


async def test_a_brief_write_that_fails_stores_nothing(database):
    async def store_twice():
        async with database.write(brief=True) as connection:
            await store_names(connection, {1: "Ann"})
            await connection.execute(players.insert().values(id=1, name="Ann again"))

    with pytest.raises(Conflict):
        await store_twice()
    assert await database.look_up(NAMES, {}) == []


async def test_a_write_cancelled_while_another_program_has_the_lock_neither_blocks_the_loop_nor_keeps_it(database):
    async def store(name):
        async with database.write(brief=True) as connection:
            await store_names(connection, {1: name})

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
    assert await database.look_up(NAMES, {}) == [("Ann",)]
    await store("Bob")
    assert await database.look_up(NAMES, {}) == [("Bob",)]
