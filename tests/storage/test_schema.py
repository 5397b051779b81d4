import asyncio
import re

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.game.board.rules import Opponent
from db.admin.migrate import known_revisions, revisions_folder, stored_revision, upgrade
from db.core.engine import Database
from db.core.errors import Conflict, StorageError
from db.core.schema import SCHEMA
from tests.support.games import ANN, SMALL, query


async def test_the_revisions_and_the_tables_agree(service):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection, opts={"compare_server_default": True}), SCHEMA)

    async with service.store.database.read() as connection:
        assert await connection.run_sync(differences) == []


async def test_they_agree_on_partial_indexes_and_checks_too(sqlite_url):
    """Alembic compares neither, so compare the SQL that each produces."""

    def schema(connection):
        found = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE name NOT LIKE '%alembic%'")
        return {name: sorted(filter(None, re.split(r"\s*[\n,]\s*", sql or ""))) for name, sql in found}

    migrated, declared = Database(sqlite_url), Database(sqlite_url + "2")
    await upgrade(migrated)
    async with migrated.read() as one, declared.write() as other:
        await other.run_sync(SCHEMA.create_all)
        assert await one.run_sync(schema) == await other.run_sync(schema)
    await asyncio.gather(migrated.aclose(), declared.aclose())


def test_the_file_names_list_the_revisions_in_alembics_order():
    assert known_revisions() == tuple(s.revision for s in ScriptDirectory(str(revisions_folder())).walk_revisions())


async def test_a_newer_database_is_refused_untouched(service):
    database = service.store.database
    assert await stored_revision(database) == known_revisions()[0]
    async with database.write() as connection:
        await connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer release"):
        await upgrade(database)
    assert await query(service, "SELECT version_num FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO shots SELECT game_id, seat, cell, volley + 9, position FROM shots",
        "INSERT INTO shots VALUES (404, 0, 0, 0, 0)",
        "UPDATE boards SET channel_id = 1 WHERE seat = 0",
        "UPDATE boards SET slot = 0 WHERE seat = 0",
        "UPDATE boards SET slot = 11 WHERE slot = 0",
        "UPDATE boards SET day = 1",
    ],
)
async def test_constraints_hold_the_invariants(service, statement):
    for actor in (ANN, ANN._replace(channel_id=2)):
        await service.games.start(actor, SMALL, Opponent.EASY)
    await service.games.fire(ANN, "1,1")
    with pytest.raises(Conflict):
        async with service.store.database.write() as connection:
            await connection.execute(sa.text(statement))
