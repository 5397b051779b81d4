"""What `battleship doctor` does to a database."""

import sqlite3
from contextlib import aclosing

import pytest
import sqlalchemy as sa

from bot.hosting.doctor import Doctor
from bot.hosting.trial import play_trial_shot
from bot.service.service import open_service
from bot.settings.settings import Settings
from db.admin.migrate import stored_revision
from db.core.engine import Database
from db.core.errors import StorageError
from db.core.schema import SCHEMA


async def test_a_trial_shot_leaves_nothing_behind(service):
    async def every_row():
        async with service.store.database.read() as connection:
            return [(await connection.execute(sa.select(table))).all() for table in SCHEMA.sorted_tables]

    before = await every_row()
    await play_trial_shot(service.store.database)
    assert await every_row() == before


async def test_the_migration_before_a_trial_shot_is_undone_too(database_url):
    async with aclosing(Database(database_url)) as database:
        before = await stored_revision(database)
        await play_trial_shot(database)
        assert await stored_revision(database) == before


async def test_a_database_that_takes_games_but_no_shots_fails_the_trial(service):
    async with service.store.database.write() as connection:
        await connection.exec_driver_sql("ALTER TABLE shots RENAME COLUMN cell TO lost")
    with pytest.raises(StorageError, match="cell"):
        await play_trial_shot(service.store.database)


async def test_an_old_sqlite_is_refused_at_start_up_and_by_the_doctor(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    url = f"sqlite:///{tmp_path}/new.db"
    with pytest.raises(StorageError, match=r"SQLite 3\.34\.1.*3\.35.*Docker"):
        async with open_service(url):
            pass
    doctor = Doctor(Settings(database_url=url, discord_token="", metrics_port=None, web_url=None))
    await doctor.examine()
    assert doctor.failures[0] == 74
    assert "SQLite 3.34.1" in capsys.readouterr().out
    assert not (tmp_path / "new.db").exists()
