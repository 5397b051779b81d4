"""A prepared statement does what SQLAlchemy's `execute` would, on both databases."""

import asyncio
import sqlite3
from contextlib import aclosing, closing

import pytest
import sqlalchemy as sa

from db.core.engine import Database
from db.core.errors import Conflict, StorageError
from db.core.prepared import Prepared
from db.core.sqlite import CONNECTIONS

notes = sa.Table(
    "notes",
    sa.MetaData(),
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("is_read", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("body", sa.JSON),
)
ADD = Prepared(notes.insert())
ALL = Prepared(sa.select(notes).order_by(notes.c.id))
SOME = Prepared(sa.select(notes.c.id).where(notes.c.id.in_(sa.bindparam("ids", expanding=True)), notes.c.id != 2))


@pytest.fixture
async def database(database_url):
    async with aclosing(Database(database_url)) as opened:
        async with opened.write() as connection:
            await connection.run_sync(notes.create)
        yield opened


async def add(database, *rows):
    async with database.write() as connection:
        await ADD.run(connection, rows)


async def stored_ids(database):
    return [row.id for row in await database.fetch(ALL, {})]


async def test_values_come_back_as_their_types(database):
    await add(database, {"id": 1 << 62, "is_read": True, "body": {"text": "'); --"}})
    (row,) = await database.fetch(ALL, {})
    assert row.id == 1 << 62
    assert row.is_read is True
    assert row.body == {"text": "'); --"}


async def test_a_column_that_is_left_out_gets_its_default(database):
    await add(database, {"id": 1, "is_read": True})
    await add(database, {"id": 2})
    assert [row.is_read for row in await database.fetch(ALL, {})] == [True, False]


async def test_a_list_of_any_length_finds_just_its_rows(database):
    await add(database, *({"id": number} for number in range(12)))
    for length in range(10):
        ids = list(range(1, length + 1))
        assert {row.id for row in await database.fetch(SOME, {"ids": ids})} == set(ids) - {2}


async def test_a_conflict_stores_nothing_and_the_next_write_works(database):
    with pytest.raises(Conflict):
        await add(database, {"id": 1}, {"id": 1})
    await add(database, {"id": 2})
    assert await stored_ids(database) == [2]


async def test_a_failure_is_a_storage_error(database):
    async with database.write() as connection:
        await connection.run_sync(notes.drop)
    with pytest.raises(StorageError, match="notes"):
        await database.fetch(ALL, {})


async def test_a_read_sees_no_open_transaction_and_does_not_wait_for_it(database):
    async with database.write() as connection:
        await ADD.run(connection, [{"id": 1}])
        await connection.execute(notes.insert().values(id=2))
        assert await stored_ids(database) == []
    assert await stored_ids(database) == [1, 2]


async def test_more_readers_than_connections_are_all_answered(database):
    await add(database, {"id": 1})
    assert await asyncio.gather(*(stored_ids(database) for _ in range(3 * CONNECTIONS))) == [[1]] * 3 * CONNECTIONS


async def test_a_write_cancelled_halfway_is_undone_and_keeps_no_lock(database, database_url):
    halfway = asyncio.Event()

    async def never_finish():
        async with database.write() as connection:
            await ADD.run(connection, [{"id": 1}])
            halfway.set()
            await asyncio.Event().wait()

    writing = asyncio.create_task(never_finish())
    await halfway.wait()
    writing.cancel()
    await asyncio.wait([writing])
    async with aclosing(Database(database_url)) as other:
        await add(other, {"id": 1, "is_read": True})
    assert [row.is_read for row in await database.fetch(ALL, {})] == [True]


async def test_a_read_is_answered_while_the_writers_thread_waits_as_on_a_slow_disk(sqlite_url):
    async with aclosing(Database(sqlite_url)) as database:
        async with database.write() as connection:
            await connection.run_sync(notes.create)
        with closing(sqlite3.connect(database.file)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            writing = asyncio.create_task(add(database, {"id": 1}))
            await asyncio.sleep(0)
            assert await stored_ids(database) == []
            assert not writing.done()
        await writing
        assert await stored_ids(database) == [1]
