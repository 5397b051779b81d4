import os
import stat
import subprocess
import sys
from importlib import metadata

import pytest

from tests.loopback.process import BATTLESHIP
from tests.process.support import free_port, open_sqlite, until

pytestmark = pytest.mark.slow


async def test_without_a_token_or_a_terminal_it_prints_the_steps(battleship):
    code, output = await battleship()
    assert code == 78
    assert "discord.com/developers" in output


@pytest.mark.parametrize(
    ("settings", "expected_code", "said"),
    [
        pytest.param({"DISCORD_TOKEN": "wrong-secret"}, 77, "refused the token", marks=pytest.mark.slow),
        pytest.param({"DISCORD_TOKEN": "wrong-secret é"}, 78, "DISCORD_TOKEN", marks=pytest.mark.slow),
        ({"DISCORD_API_URL": "http://127.0.0.1:{port}/api"}, 69, "Cannot reach Discord"),
        pytest.param(
            {"DISCORD_GATEWAY_URL": "ws://127.0.0.1:{port}/"}, 69, "Cannot reach Discord", marks=pytest.mark.slow
        ),
        pytest.param({"DISCORD_PROXY": "me:wrong-secret@127.0.0.1:{port}"}, 69, "the proxy", marks=pytest.mark.slow),
        ({"SHARD_COUNT": "many"}, 78, "SHARD_COUNT"),
        pytest.param({"SHARD_COUNT": "2", "SHARD_IDS": "0,2"}, 78, "SHARD_IDS", marks=pytest.mark.slow),
        pytest.param(
            {"DATABASE_URL": "sqlite:///sitecustomize.py/games.db"}, 74, "cannot be used", marks=pytest.mark.slow
        ),
        ({"DATABASE_URL": "sqlite:///sitecustomize.py"}, 74, "not a database"),
        ({"DATABASE_URL": "postgres://me:wrong-secret@127.0.0.1:{port}/x"}, 74, "cannot be used"),
    ],
)
async def test_each_failure_ends_in_plain_words(battleship, discord, settings, expected_code, said):
    chosen = {name: value.format(port=free_port()) for name, value in settings.items()}
    code, output = await battleship("run", **discord.env | chosen)
    assert code == expected_code, output
    assert said in output, output
    assert "wrong-secret" not in output, output


async def test_a_stale_token_in_the_environment_is_blamed_and_the_database_is_named(battleship, discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={discord.env['DISCORD_TOKEN']}\nDATABASE_URL=sqlite:///mine.db")
    code, output = await battleship("run", **discord.env | {"DISCORD_TOKEN": "stale", "DATABASE_URL": ""})
    assert code == 77
    assert "Reset" not in output
    assert "the token in the environment, which overrides the one on line 1 of .env" in output
    assert "mine.db (DATABASE_URL from line 2 of .env)" in output


@pytest.mark.installed
async def test_the_version(battleship):
    assert await battleship("--version") == (0, f"battleship {metadata.version('discord-battleship')}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="file names are UTF-8 in any locale")
async def test_a_file_name_that_the_locale_cannot_spell(battleship, tmp_path):
    (tmp_path / ".env").write_bytes("DATABASE_URL=sqlite:///spiele-ü.db".encode())
    code, output = await battleship("doctor", DATABASE_URL="", LC_ALL="C", PYTHONUTF8="0")
    assert code == 74
    assert "Set PYTHONUTF8=1" in output


async def test_a_database_from_a_newer_release_is_refused(battleship, discord, sqlite_url):
    await battleship("play")
    with open_sqlite(sqlite_url) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    code, output = await battleship("run", **discord.env)
    assert code == 74
    assert "newer release" in output


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("token", ["loopback-token", ""])
async def test_the_first_run_takes_a_hidden_token_or_plays_right_here(discord, environment, tmp_path, token):
    keyboard, terminal = os.openpty()
    os.set_blocking(keyboard, False)
    screen = bytearray()

    def shows(text):
        try:
            screen.extend(os.read(keyboard, 65536))
        except BlockingIOError:
            return False
        return text in screen

    settings = environment | discord.env | {"DISCORD_TOKEN": "", "TERM": "xterm", "NO_COLOR": ""}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    process = subprocess.Popen([BATTLESHIP], cwd=tmp_path, env=settings, start_new_session=True, **streams)  # noqa: ASYNC220
    try:
        await until(lambda: shows(b"Enter to play"))
        os.write(keyboard, f"{token}\n".encode())
        await until(lambda: shows(b"oauth2/authorize" if token else b"Your move"))
    finally:
        process.kill()
        process.wait()
        os.close(keyboard)
        os.close(terminal)
    if token:
        assert token.encode() not in screen
        assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={token}\n"
        assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    else:
        assert b"\x1b[32m*" in screen
