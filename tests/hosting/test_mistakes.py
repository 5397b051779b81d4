"""What a host who has never run a bot does, and what comes of it."""

import asyncio
import os
import re
import ssl
from contextlib import aclosing
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bot import cli
from bot.chat.accounts.web_link import link_screen
from bot.chat.client.connection import plain_connection_errors
from bot.exits import Fatal
from bot.hosting import certificates
from bot.hosting import database as db_commands
from bot.service.service import open_service
from bot.settings.settings import Settings, load_settings
from db.admin.backup import back_up, restore
from db.admin.migrate import upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from tests.support.games import ANN, GUILD, win
from tests.support.migrated import migrated

ROOT = Path(__file__).parents[2]
SERVICE_USER = 12345
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Tests of ownership need root")


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
async def saved(tmp_path):
    await migrated(f"sqlite:///{tmp_path}/saved.db")
    return tmp_path / "saved.db"


async def test_nothing_is_copied_onto_or_from_a_running_bot(database_url, saved, monkeypatch):
    async def copy(source, target):
        monkeypatch.setenv("DATABASE_URL", source)
        await asyncio.to_thread(db_commands.copy, target, force=True)

    async with open_service(await migrated(database_url)) as running:
        await win(running, ANN)
        for ends in ((f"sqlite:///{saved}", database_url), (database_url, f"sqlite:///{saved}")):
            with pytest.raises(StorageError, match="Stop the bot first"):
                await copy(*ends)
        assert (await running.standings.stats(GUILD, ANN.id)).overall.wins == 1
    await copy(database_url, f"sqlite:///{saved}")


@pytest.mark.parametrize("write", [restore, back_up])
def test_a_link_stays_a_link(saved, tmp_path, symlinks, write):
    link, real = tmp_path / "link.db", tmp_path / "real.db"
    real.write_text("old")
    link.symlink_to(real)
    write(saved, link, force=True)
    assert link.is_symlink()
    assert real.read_bytes().startswith(b"SQLite")


@as_root
@pytest.mark.parametrize("owned", ["state", "state/games.db"])
def test_what_root_restores_belongs_to_the_services_user(saved, tmp_path, owned):
    file = tmp_path / "state/games.db"
    back_up(saved, file, force=False)
    os.chown(tmp_path / owned, SERVICE_USER, SERVICE_USER)
    restore(saved, file, force=True)
    assert file.stat().st_uid == SERVICE_USER


@as_root
async def test_what_root_creates_in_the_services_folder_belongs_to_its_user(tmp_path, sqlite_url):
    os.chown(tmp_path, SERVICE_USER, SERVICE_USER)
    async with aclosing(Database(sqlite_url)) as database:
        await upgrade(database)
    assert database.file.stat().st_uid == SERVICE_USER


def test_the_unit_has_a_home_that_it_may_look_into():
    unit = (ROOT / "deploy/battleship.service").read_text()
    state = re.search("^StateDirectory=(.+)", unit, re.MULTILINE)[1]
    assert f"Environment=HOME=/var/lib/{state}" in unit.splitlines()


def test_compose_publishes_the_web_board_on_this_machine_only():
    compose, port = (ROOT / "compose.yaml").read_text(), f"${{WEB_PORT:-{Settings().web_port}}}"
    assert f'- "${{WEB_HOST:-127.0.0.1}}:{port}:{port}"' in compose
    assert "WEB_HOST: ${WEB_URL:+0.0.0.0}" in compose


@pytest.mark.parametrize("variable", ["$GAMES", "${GAMES}", "%GAMES%"])
def test_a_variable_in_a_files_path_is_expanded_or_refused(tmp_path, monkeypatch, variable):
    with pytest.raises(StorageError, match=r"GAMES.?, which is not set"):
        Database(f"sqlite:///{variable}/games.db")
    monkeypatch.setenv("GAMES", str(tmp_path / "home"))
    assert Database(f"sqlite:///{variable}/games.db").file == tmp_path / "home/games.db"


def test_games_already_in_a_folder_named_like_a_variable_are_kept(tmp_path):
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "$HOME/games.db").touch()
    assert Database("sqlite:///$HOME/games.db").file == tmp_path / "$HOME/games.db"


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("https://a.example,https://b.example", "one address only"),
        ("https://a.example/ https://b.example/", "one address only"),
        ("https://a.example;b.example", "one address only"),
        ("https://https://a.example", "one address only"),
        ("play.example.com", "add https://"),
        ("play.example.com:8443/battleship", "add https://"),
        ("http://0.0.0.0:8765", "goes in WEB_HOST"),
    ],
)
def test_a_bad_web_url_is_refused_with_the_cure(url, advice):
    with pytest.raises(Fatal, match=advice):
        load_settings(web_url=url)


@pytest.mark.parametrize("host", ["localhost:8765", "raspberrypi", "[::1]:8765"])
def test_a_link_that_discord_refuses_as_a_button_is_written_out(host):
    screen = link_screen(f"http://{host}/#secret")
    assert screen.rows == []
    assert screen.blocks[-1] == f"<http://{host}/#secret>"


def test_the_prompt_says_how_to_paste_and_asks_again(monkeypatch, capsys):
    typed = iter(["\x16", "\x1b[200~abc\x1b[201~"])
    monkeypatch.setattr("getpass.getpass", lambda _: next(typed))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr(cli, "run", lambda: None)
    cli.first_run(SimpleNamespace(invoked_subcommand=None))
    assert "Right-click to paste" in capsys.readouterr().err
    assert load_settings().token() == "abc"


@pytest.mark.parametrize("has_its_own", [False, True])
def test_a_python_without_certificates_borrows_the_systems(tmp_path, monkeypatch, has_its_own):
    bundle = tmp_path / "cert.pem"
    bundle.touch()
    paths = ssl.get_default_verify_paths()._replace(cafile="own.pem" if has_its_own else None, capath=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setattr(certificates, "SYSTEM_BUNDLE", bundle)
    monkeypatch.setattr(os, "environ", {})
    certificates.borrow_system_certificates()
    assert os.environ.get("SSL_CERT_FILE") == (None if has_its_own else str(bundle))


def test_missing_certificates_are_not_blamed_on_the_connection():
    server = SimpleNamespace(host="discord.example", port=443, is_ssl=True, ssl=True)
    with pytest.raises(Fatal, match="Install Certificates"), plain_connection_errors():
        raise aiohttp.ClientConnectorCertificateError(server, ssl.SSLCertVerificationError())


async def test_sqlite_flushes_the_drives_cache(sqlite_url):
    async with aclosing(Database(sqlite_url)) as database, database.read() as connection:
        assert (await connection.exec_driver_sql("PRAGMA fullfsync")).scalar() == 1
