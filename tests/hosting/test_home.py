"""BATTLESHIP_HOME, and what the unit and the image set."""

import re
from pathlib import Path

import pytest

from bot.exits import Fatal
from bot.hosting.findings import warnings_about
from bot.settings.settings import Settings, load_settings, save_token
from db.core.engine import Database

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("BATTLESHIP_HOME", str(folder))
    return folder


def database_file():
    return Database(load_settings().database_url).file


def test_the_settings_and_the_games_are_there_from_any_folder(home, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=other\nDATABASE_URL=sqlite:///stale.db")
    save_token("abc")
    assert (home / ".env").exists()
    assert load_settings().token() == "abc"
    assert database_file() == home / "battleship.db"


def test_a_missing_token_is_asked_for_there(home):
    with pytest.raises(Fatal, match=re.escape(f".env in {home},")):
        load_settings().token()


def test_a_relative_path_starts_there(home, tmp_path):
    for folder in (home, tmp_path):
        (folder / "games.db").touch()
    (home / ".env").write_text("DATABASE_URL=sqlite:///games.db")
    assert database_file() == home / "games.db"
    assert warnings_about(load_settings()) == []


def test_a_file_that_the_host_keeps_elsewhere_is_used(home, tmp_path):
    (tmp_path / "games.db").touch()
    (home / ".env").write_text(f"DATABASE_URL=sqlite:///{tmp_path.as_posix()}/games.db", encoding="utf-8")
    assert database_file() == tmp_path / "games.db"


def test_postgresql_is_left_as_it_is(home):
    (home / ".env").write_text("DATABASE_URL=postgresql://me@db.example/games")
    assert load_settings().database_url == "postgresql://me@db.example/games"


@pytest.mark.parametrize("path", ["games.db", "battleship.db", "../games.db", "~/no-games.db", "/no/such/games.db"])
def test_a_path_that_would_open_an_empty_database_is_refused(home, path):
    (home / ".env").write_text(f"DATABASE_URL=sqlite:///{path}")
    with pytest.raises(Fatal, match=r"DATABASE_URL from line 1 .* no such file\. Remove that setting") as refusal:
        load_settings()
    assert refusal.value.code == 78


def test_without_a_home_such_a_relative_path_gets_a_warning(tmp_path, monkeypatch):
    monkeypatch.delenv("BATTLESHIP_HOME")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///games.db")
    (warning,) = warnings_about(load_settings())
    assert f"there is no {tmp_path / 'games.db'} yet" in warning
    (tmp_path / "games.db").touch()
    assert warnings_about(load_settings()) == []


def test_a_misspelt_home_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLESHIP_HOME", str(tmp_path / "hmoe"))
    with pytest.raises(Fatal, match="not a folder"):
        load_settings()


def test_it_cannot_be_set_in_the_file(home):
    (home / ".env").write_text("BATTLESHIP_HOME=/elsewhere")
    (warning,) = load_settings().sources.warnings
    assert "Set it in the environment" in warning


def test_the_images_port_yields_to_the_hosts(home, monkeypatch):
    monkeypatch.setenv("DEFAULT_METRICS_PORT", "9100")
    assert load_settings().metrics_port == 9100
    (home / ".env").write_text("METRICS_PORT=9200")
    assert load_settings().metrics_port == 9200
    assert load_settings().sources.warnings == []


@pytest.mark.parametrize("file", ["Dockerfile", "deploy/battleship.service"])
def test_neither_the_image_nor_the_unit_overrides_a_setting(file):
    assigned = set(re.findall(r"\b([A-Z_]+)=", (ROOT / file).read_text()))
    assert "BATTLESHIP_HOME" in assigned
    assert assigned.isdisjoint(name.upper() for name in Settings.model_fields)
