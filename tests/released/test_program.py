"""Every released subcommand, flag, setting and exit code of the `battleship` program. Additions are allowed."""

import pytest
from typer.main import get_command

from bot.cli import app
from bot.exits import Exit
from bot.settings.settings import load_settings

PLAY_DEFAULTS = {"rows": 10, "cols": 10, "ships": None, "fleet": None, "opponent": "normal", "origin": 1}
HOUSE_DEFAULTS = {"turns": "alternate", "spacing": None, "seed": None, "resume": False}
COMMAND_LINES = [
    ("run", "", {}),
    ("doctor", "", {}),
    ("play", "", PLAY_DEFAULTS | HOUSE_DEFAULTS),
    ("play", "5 7 2", {"rows": 5, "cols": 7, "ships": 2}),
    ("play", "--fleet four --origin 0 --seed 3", {"fleet": "four", "origin": 0, "seed": 3}),
    ("play", "--spacing --resume", {"spacing": True, "resume": True}),
    ("play", "--no-spacing", {"spacing": False}),
    *(("play", f"--opponent {name}", {"opponent": name}) for name in ("solo", "easy", "normal", "hard", "expert")),
    *(("play", f"--turns {name}", {"turns": name}) for name in ("alternate", "streak", "salvo")),
    ("db upgrade", "", {}),
    ("db backup", "a.db", {"file": "a.db", "force": False}),
    ("db backup", "a.db --force", {"force": True}),
    ("db restore", "a.db", {"file": "a.db", "force": False}),
    ("db restore", "a.db --force", {"force": True}),
    ("db copy", "sqlite:///b.db", {"url": "sqlite:///b.db", "force": False}),
    ("db copy", "sqlite:///b.db --force", {"force": True}),
    ("bots list", "", {}),
    *((f"bots {verb}", "Hunter", {"name": "Hunter"}) for verb in ("add", "token", "revoke", "fresh-start", "delete")),
]
SETTINGS = {
    "DISCORD_TOKEN": "a.b.c",
    "DATABASE_URL": "sqlite:///games.db",
    "DISCORD_API_URL": "http://127.0.0.1:1/api",
    "DISCORD_GATEWAY_URL": "ws://127.0.0.1:1/gateway",
    "SHARD_COUNT": "4",
    "SHARD_IDS": "0,2",
    "METRICS_PORT": "9100",
    "METRICS_HOST": "localhost",
}


@pytest.mark.parametrize(("subcommand", "arguments", "meaning"), COMMAND_LINES)
def test_a_released_command_line_means_what_it_did(subcommand, arguments, meaning):
    command = get_command(app)
    for word in subcommand.split():
        command = command.commands[word]
    parsed = command.make_context(subcommand, arguments.split()).params
    assert {name: str(parsed[name]) for name in meaning} == {name: str(value) for name, value in meaning.items()}


@pytest.mark.parametrize("source", ["environment", "file"])
def test_every_released_setting_is_read(source, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, value in SETTINGS.items():
        monkeypatch.setenv(name, value)
        if source == "file":
            monkeypatch.delenv(name)
    if source == "file":
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in SETTINGS.items()))
    settings = load_settings()
    assert settings.token() == "a.b.c"
    assert settings.database_url == "sqlite:///games.db"
    assert str(settings.discord_api_url) == SETTINGS["DISCORD_API_URL"]
    assert str(settings.discord_gateway_url) == SETTINGS["DISCORD_GATEWAY_URL"]
    assert settings.shard_count == 4
    assert settings.shard_ids == (0, 2)
    assert settings.metrics_host == "localhost"
    assert settings.metrics_port == 9100


def test_exit_codes_keep_their_numbers():
    released = {"BAD_INPUT": 2, "UNREACHABLE": 69, "DATABASE": 74, "BAD_TOKEN": 77, "BAD_SETTING": 78}
    assert {name: Exit[name] for name in released} == released
