"""A `db` command in a checkout, on a machine where the games are played elsewhere."""

from types import SimpleNamespace

import psutil
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.hosting import other_databases
from bot.service.service import open_service
from db.core.errors import StorageError
from tests.support.migrated import migrated

COMMANDS = [["backup", "saved.db"], ["restore", "old.db", "--force"], ["copy", "sqlite:///other.db"], ["upgrade"]]


@pytest.fixture
async def stale(tmp_path, monkeypatch):
    url = await migrated(f"sqlite:///{tmp_path.as_posix()}/stale.db")
    await migrated(f"sqlite:///{tmp_path.as_posix()}/old.db")
    (tmp_path / ".env").write_text(f"DATABASE_URL={url}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(other_databases, "SERVICE_FOLDER", tmp_path / "service")
    run_beside(monkeypatch)
    return url


def run_beside(monkeypatch, *commands):
    processes = [SimpleNamespace(pid=77, info={"cmdline": command}) for command in commands]
    monkeypatch.setattr(psutil, "process_iter", lambda _: processes)


def battleship(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def db(*arguments):
    return battleship("db", *arguments)


@pytest.mark.parametrize("command", [["lobby", "ban", "7"], ["bots", "add", "Hunter"]])
def test_the_hosts_other_commands_are_kept_off_it_too(stale, tmp_path, command):
    (tmp_path / "service").mkdir()
    with pytest.raises(StorageError, match="Nothing was done"):
        battleship(*command)


@pytest.mark.parametrize("command", COMMANDS)
def test_beside_the_service_nothing_is_done(stale, tmp_path, command):
    (tmp_path / "service").mkdir()
    before = set(tmp_path.iterdir())
    with pytest.raises(StorageError, match=r"Nothing was done.*stale\.db.*systemd service keeps its games in"):
        db(*command)
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    "command", [["/opt/b/bin/python", "/opt/b/bin/battleship", "run"], ["python3", ".venv/bin/battleship"]]
)
def test_beside_a_bot_that_uses_another_nothing_is_done(stale, monkeypatch, command):
    run_beside(monkeypatch, None, command)
    with pytest.raises(StorageError, match=r"process 77\) uses another"):
        db("backup", "saved.db")


def test_with_no_bot_running_the_host_is_told_which_database_it_was(stale, monkeypatch, tmp_path):
    run_beside(monkeypatch, ["python", "bin/battleship", "db", "backup"], ["less", "a", "battleship"])
    said = db("backup", "saved.db").stderr
    assert "no bot is running on" in said
    assert "stale.db (DATABASE_URL from line 1 of .env), which last changed on 20" in said
    assert (tmp_path / "saved.db").exists()


async def test_the_database_that_a_bot_has_open_is_the_one(stale, tmp_path):
    (tmp_path / "service").mkdir()
    async with open_service(stale) as service:
        await service.installation.live_games()
        assert db("backup", "saved.db").stderr == ""
    assert (tmp_path / "saved.db").exists()


def test_the_host_can_name_it(stale, monkeypatch, tmp_path):
    (tmp_path / "service").mkdir()
    monkeypatch.setenv("DATABASE_URL", stale)
    assert "Backed up" in db("backup", "saved.db").stdout


def test_the_host_can_name_its_folder(stale, monkeypatch, tmp_path):
    (tmp_path / "service").mkdir()
    monkeypatch.setenv("BATTLESHIP_HOME", str(tmp_path))
    assert "Backed up" in db("backup", "saved.db").stdout


def test_the_services_own_database_is_the_one(stale, monkeypatch, tmp_path):
    monkeypatch.setattr(other_databases, "SERVICE_FOLDER", tmp_path)
    assert "Restored" in db("restore", "old.db", "--force").stdout
