import asyncio
import re

import aiohttp
import pytest

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.process.support import crash, free_port, open_sqlite, until
from tests.support.migrated import migrated

pytestmark = pytest.mark.slow


async def test_the_doctor_changes_nothing_on_a_new_installation(battleship, discord, tmp_path):
    discord.application = {"interactions_endpoint_url": "https://example.com/hook"}
    code, output = await battleship("doctor", **discord.env)
    assert code == 0
    assert discord.syncs == 0
    assert (tmp_path / "games.db").exists() is False
    for said in ("will create", "logged in as Battleship", "will register", "WARN  An Interactions Endpoint", "oauth2"):
        assert said in output


async def test_the_doctor_beside_a_running_bot(battleship, discord, bot):
    code, output = await battleship("doctor", **discord.env)
    assert code == 0
    assert re.findall(r"(?m)^ok +(\w+)", output) == ["Settings", "Database", "Schema", "Token", "Gateway", "Commands"]
    assert "games.db (DATABASE_URL from the environment). A trial shot was stored, then rolled back" in output


async def test_the_doctor_reports_every_failure(battleship, discord):
    code, output = await battleship(
        "doctor", **discord.env | {"DISCORD_TOKEN": "x", "DATABASE_URL": "sqlite:///sitecustomize.py"}
    )
    assert code == 74
    assert re.findall(r"(?m)^FAIL +(\w+)", output) == ["Database", "Discord"]


async def test_a_backup_taken_while_playing_is_restored_and_played_on(battleship, discord, bot, tmp_path):
    ann = Member(discord)
    await ann.slash("start")
    saved = await ann.slash("fire", target="1,1")
    others = [Member(discord) for _ in range(200)]
    backup = asyncio.create_task(battleship("db", "backup", "saved.db"))
    while others and not backup.done():
        await others.pop().slash("start")
    assert (await backup)[0] == 0
    await ann.slash("fire", target="1,2")
    assert "already exists" in (await battleship("db", "backup", "saved.db"))[1]
    assert "Stop the bot" in (await battleship("db", "restore", "saved.db", "--force"))[1]
    await bot.stop()
    assert "not empty" in (await battleship("db", "restore", "saved.db"))[1]
    assert (await battleship("db", "restore", "saved.db", "--force"))[0] == 0
    await bot.start()
    assert (await ann.slash("board")).text == saved.text
    assert "row 1, column 2" in (await ann.slash("fire", target="1,2")).text
    with open_sqlite(str(tmp_path / "saved.db")) as connection:
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []


async def test_a_backup_from_another_folder_does_not_take_a_stale_database(battleship, bot, tmp_path):
    (tmp_path / ".env").write_text(f"DATABASE_URL={await migrated(f'sqlite:///{tmp_path}/stale.db')}")
    code, output = await battleship("db", "backup", "saved.db", DATABASE_URL="")
    assert code == 74
    assert "Nothing was done" in output
    assert not (tmp_path / "saved.db").exists()


async def test_a_game_is_copied_to_postgresql_and_played_on(battleship, postgres_url):
    await battleship("play", typed="1,1\n")
    assert (await battleship("db", "upgrade", DATABASE_URL=postgres_url))[0] == 0
    code, output = await battleship("db", "copy", postgres_url)
    assert code == 0
    assert "1 games" in output
    assert "2 shots" in output
    _, output = await battleship("play", "--resume", typed="1,1\n1,2\n", DATABASE_URL=postgres_url)
    assert "already fired" in output
    assert "row 1, column 2" in output
    assert "pg_dump" in (await battleship("db", "backup", "x", DATABASE_URL=postgres_url))[1]


async def test_health_and_metrics(battleship, discord):
    port = free_port()
    async with BotProcess(discord, METRICS_PORT=str(port)), aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:
        ann = Member(discord)
        await ann.slash("start")
        await ann.slash("fire", target="junk")
        code, output = await battleship("run", **discord.env, METRICS_PORT=str(port))
        assert code == 78
        assert "METRICS_PORT" in output
        assert (await web.get("/health")).status == 200
        metrics = await (await web.get("/metrics")).text()
    for line in (
        'battleship_commands_total{command="/fire",outcome="refused"} 1.0',
        "battleship_errors_total 0.0",
        "battleship_latency_seconds_count 2.0",
        "battleship_live_games 1.0",
    ):
        assert line in metrics
    assert re.search(r"battleship_event_loop_lag_seconds_count [1-9]", metrics)


async def test_a_running_bot_prunes_old_receipts(bot, sqlite_url):
    with open_sqlite(sqlite_url) as connection:
        connection.execute("INSERT INTO receipts (interaction_id, created_at) VALUES (1, 0)")
        await crash(bot)
        await until(lambda: connection.execute("SELECT count(*) FROM receipts").fetchall() == [(0,)])
