import os
import sqlite3
from contextlib import aclosing, closing
from threading import Event

import pytest
import sqlalchemy as sa
from alembic import command

from bot.service.core.periods import DAY_S
from bot.service.jobs.backups import AFTER_START_S, plan_backups
from bot.service.service import open_service
from db.admin import automatic_backups
from db.admin.automatic_backups import KEPT_DAYS, BackupFolder, Occasion
from db.admin.backup import restore
from db.admin.migrate import revisions_folder, stored_revision, upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from tests.storage.test_released_data import restored
from tests.support.games import ANN, BOB, query, run_due, win
from tests.support.migrated import migrated

RELEASED = ["0001", "0007", "0013"]


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


def players_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return {name for (name,) in connection.execute("SELECT name FROM players")}


@pytest.fixture
async def host(sqlite_url, clock):
    async with open_service(await migrated(sqlite_url), clock=clock) as service:
        await win(service, ANN)
        await plan_backups(service.store)
        yield service


@pytest.fixture
def folder(host):
    return BackupFolder(host.store.database.file)


async def pass_time(service, clock, seconds):
    clock.advance(seconds)
    await run_due(service)


def leave_free(monkeypatch, free):
    monkeypatch.setattr(automatic_backups, "free_bytes", lambda _: free())


@pytest.mark.parametrize("revision", RELEASED)
async def test_a_host_who_made_no_backup_gets_back_to_before_the_upgrade(revision, tmp_path, caplog):
    file = restored(revision, tmp_path).file
    before = dump(file)
    async with open_service(f"sqlite:///{file}") as service:
        await win(service, ANN._replace(id=5, name="Late"))
    (copy,) = BackupFolder(file).backups()
    assert str(copy.file) in caplog.text
    replaced = restore(copy.file, file, force=True)
    assert dump(file) == before
    assert "Late" in players_in(replaced)


@pytest.fixture
def failing_migration(monkeypatch):
    def fail_at_the_very_end(config, revision, real=command.upgrade):
        real(config, revision)
        raise KeyError("a row that nobody expected")

    monkeypatch.setattr(command, "upgrade", fail_at_the_very_end)


@pytest.mark.parametrize("revision", RELEASED)
async def test_a_failed_migration_leaves_the_database_as_it_was(revision, tmp_path, failing_migration):
    async with aclosing(restored(revision, tmp_path)) as database:
        before = dump(database.file)
        with pytest.raises(StorageError, match=r"nobody expected.*as it was"):
            await upgrade(database)
    assert dump(database.file) == before


async def test_a_failed_migration_leaves_postgresql_as_it_was(postgres_url, failing_migration):
    async with aclosing(Database(postgres_url)) as database:
        with pytest.raises(StorageError, match="as it was"):
            await upgrade(database)
        async with database.read() as connection:
            assert await connection.run_sync(lambda sync: sa.inspect(sync).get_table_names()) == []


def test_no_revision_commits_by_itself():
    for file in (revisions_folder() / "versions").glob("*.py"):
        assert "commit" not in file.read_text(encoding="utf-8").lower(), file.name


async def test_without_room_for_a_copy_nothing_is_upgraded(tmp_path, monkeypatch):
    leave_free(monkeypatch, lambda: 3_000_000)
    async with aclosing(restored("0013", tmp_path)) as database:
        with pytest.raises(StorageError, match=r"not been upgraded.*MB free.*which has 3\."):
            await upgrade(database)
        assert await stored_revision(database) == "0013"


async def test_a_database_that_is_new_or_current_is_not_copied_at_the_start(sqlite_url):
    for _ in range(2):
        async with open_service(sqlite_url) as service:
            assert BackupFolder(service.store.database.file).backups() == []


async def test_a_copy_is_made_once_a_day_and_the_last_three_are_kept(host, folder, clock):
    await pass_time(host, clock, AFTER_START_S)
    first = folder.newest()
    assert players_in(first.file) == {ANN.name}
    await plan_backups(host.store)  # As a restart does.
    await pass_time(host, clock, DAY_S - 1)
    assert folder.backups() == [first]
    await pass_time(host, clock, 1)
    for _ in range(3):
        await pass_time(host, clock, DAY_S)
    assert [(backup.made_at - first.made_at) / DAY_S for backup in folder.backups()] == [4, 3, 2]


async def test_an_erased_player_leaves_every_copy_within_the_stated_time(host, folder, clock):
    for occasion in Occasion:
        folder.add(occasion, clock())
    await host.account.forget(ANN)
    for _ in range(KEPT_DAYS):
        assert any(ANN.name in players_in(backup.file) for backup in folder.backups())
        await pass_time(host, clock, DAY_S)
    assert [players_in(backup.file) for backup in folder.backups()] == [set()] * 3


def test_the_policy_states_that_time():
    policy = (revisions_folder().parent / "docs" / "privacy.md").read_text(encoding="utf-8")
    assert f"within {KEPT_DAYS} days" in policy


async def test_the_hosts_own_files_stay_and_what_a_kill_left_goes(host, folder, clock):
    folder.add(Occasion.DAILY, clock())
    own = [folder.path / name for name in ("mine.db", "2001-01-01-000000-mine.db", "2001-99-daily.db")]
    for file in own:
        file.touch()
    half_written = folder.path / ".battleship-killed"
    half_written.mkdir()
    os.utime(half_written, (clock(), clock()))
    await pass_time(host, clock, 2 * KEPT_DAYS * DAY_S)
    assert set(folder.path.iterdir()) == {*own, folder.newest().file}


async def test_older_copies_make_room_and_the_newest_never_does(host, folder, clock, monkeypatch, caplog):
    for _ in range(3):
        await pass_time(host, clock, DAY_S)
    newest = folder.newest()
    leave_free(monkeypatch, lambda: 0)
    await pass_time(host, clock, DAY_S)
    assert folder.backups() == [newest]
    assert "backup was not made" in caplog.text
    await win(host, BOB)
    leave_free(monkeypatch, lambda: 10**12)
    await pass_time(host, clock, DAY_S // 4)
    assert players_in(folder.newest().file) == {ANN.name, BOB.name}


@pytest.mark.logs_errors
async def test_a_damaged_database_pushes_out_no_good_copy(host, folder, clock, caplog):
    await pass_time(host, clock, AFTER_START_S)
    good = folder.backups()
    with closing(sqlite3.connect(host.store.database.file)) as connection, connection:
        connection.execute("PRAGMA writable_schema=ON")
        connection.execute("UPDATE sqlite_master SET rootpage = 2 WHERE name = 'layouts' OR name = 'reviews'")
    await pass_time(host, clock, 2 * KEPT_DAYS * DAY_S)
    assert folder.backups() == good
    assert "restore a copy" in caplog.text


async def test_a_copy_from_a_wrong_clock_does_not_put_off_the_next(host, folder, clock):
    folder.add(Occasion.DAILY, clock() + 900 * DAY_S)
    await pass_time(host, clock, AFTER_START_S)
    assert len(folder.backups()) == 2


async def test_a_copy_that_is_stopped_leaves_nothing(folder, clock):
    stop = Event()
    stop.set()
    with pytest.raises(StorageError, match="stopped"):
        folder.add(Occasion.DAILY, clock(), stop)
    assert list(folder.path.iterdir()) == []


async def test_a_database_that_has_vanished_is_not_replaced_by_an_empty_one(sqlite_url):
    async with open_service(await migrated(sqlite_url)) as service:
        await win(service, ANN)
    file = service.store.database.file
    copy = BackupFolder(file).add(Occasion.DAILY, 10**9)
    file.unlink()
    with pytest.raises(StorageError, match=f"db restore .*{copy.name}"):
        async with open_service(sqlite_url):
            pass
    assert restore(copy, file, force=False) is None
    async with open_service(sqlite_url) as service:
        assert await query(service, "SELECT name FROM players") == [(ANN.name,)]
