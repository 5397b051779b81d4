"""Ctrl+C and a closed window, for each way to run the program."""

import signal
import sys

import pytest

from tests.loopback.member import Member
from tests.loopback.process import BATTLESHIP, BotProcess, until_gone
from tests.process.support import fired, free_port, until, write_locked
from tests.process.window import Window
from tests.support.migrated import migrated

pytestmark = pytest.mark.slow

SLOW_WORKER = """
import os, sys, time

if sys.argv[0] == "-c":
    print("A worker is starting", file=sys.stderr)
    while not os.path.exists("go-on"):
        time.sleep(0.02)
"""

each_way_to_stop = pytest.mark.parametrize("stop", [Window.press_ctrl_c, Window.close], ids=["ctrl-c", "close"])


@pytest.fixture
async def window(tmp_path, environment, sqlite_url):
    await migrated(sqlite_url)
    return lambda *arguments, **settings: Window(tmp_path, environment | settings, *arguments)


def left_database_open(folder):
    """SQLite removes its log when the last connection is closed."""
    return (folder / "games.db-wal").exists()


@each_way_to_stop
async def test_the_bot_answers_the_move_in_flight_and_leaves_no_worker(discord, window, sqlite_url, tmp_path, stop):
    ann = Member(discord)
    async with window("run", **discord.env) as bot:
        await until(lambda: discord.sockets)
        before = bot.processes
        await ann.slash("start", rows=13, cols=13, ships=11, opponent="easy")  # Dealt by a worker.
        processes = bot.processes
        assert set(processes) > set(before)
        with write_locked(sqlite_url):
            reply = await discord.deliver(ann.command("fire", target="1,1"))
            await until(lambda: reply.loading)
            stop(bot)
            await bot.shows("Stopping")
        assert await bot.ended_well(), bot.text
        await until_gone(*processes)
    assert "row 1, column 1" in reply.text
    assert "Traceback" not in bot.text
    assert not left_database_open(tmp_path)
    async with BotProcess(discord, DATABASE_URL=sqlite_url):
        assert await fired(ann) == 1


async def test_ctrl_c_spares_a_worker_that_is_still_starting(discord, window, tmp_path):
    with (tmp_path / "sitecustomize.py").open("a") as customize:
        customize.write(SLOW_WORKER)
    async with window("run", **discord.env) as bot:
        await until(lambda: discord.sockets)
        reply = await discord.deliver(Member(discord).command("start", rows=13, cols=13, ships=11))
        await bot.shows("A worker is starting")
        bot.press_ctrl_c()
        await bot.shows("Stopping")
        (tmp_path / "go-on").touch()
        assert await bot.ended_well(), bot.text
    assert "13×13" in reply.text
    assert "Traceback" not in bot.text


@each_way_to_stop
@pytest.mark.parametrize("command", ["web", "run"])
async def test_the_site_gives_links_until_it_is_stopped(window, tmp_path, command, stop):
    port = free_port()
    if command == "web":
        opened = window("web", "--no-browser", "--port", str(port))
    else:
        opened = window("run", WEB_URL=f"http://127.0.0.1:{port}", WEB_PORT=str(port), WEB_ACCESS="invite")
    async with opened as site:
        await site.shows("Press Enter")
        site.type("")
        await until(lambda: site.text.count(f"  http://127.0.0.1:{port}/") == 2)
        stop(site)
        assert await site.ended_well(), site.text
    assert "Traceback" not in site.text
    assert not left_database_open(tmp_path)


@each_way_to_stop
async def test_a_game_in_the_terminal_keeps_its_shots(window, battleship, stop):
    async with window("play", "13", "13", "11", "--opponent", "solo") as game:
        await game.shows("Your move")
        game.type("b2")
        await until(lambda: game.text.count("Your move") == 2)
        processes = game.processes
        stop(game)
        await until_gone(*processes)
    assert "Traceback" not in game.text
    if stop is Window.press_ctrl_c:
        assert "Game saved" in game.text
    _, resumed = await battleship("play", "--resume", typed="b2\n")
    assert "already fired at B2" in resumed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no nohup")
async def test_under_nohup_the_bot_outlives_its_window(discord):
    async with BotProcess(discord, command=f"nohup '{BATTLESHIP}' run") as bot:
        bot.process.send_signal(signal.SIGHUP)
        for _ in range(2):
            assert "/play" in (await Member(discord).slash("help")).text
        assert "Stopping" not in bot.log
