"""The released program leaves a database and buttons, and this one carries on from them."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import visible_text
from tests.process.support import until
from tests.process.test_duels import begin, crash_until_the_notice_is_due, turns

RELEASES = ["4496d83", "e5d314f", "ea45ab1"]


@pytest.fixture
def released_program(tmp_path, request):
    release, source = getattr(request, "param", RELEASES[0]), tmp_path / "release"
    archive = subprocess.run(["git", "archive", release], cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        pytest.skip("The upgrade test needs the project's git history")
    source.mkdir()
    subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
    start = f"import sys; sys.path.insert(0, '{source}'); from bot.cli import main; main()"
    return f'{sys.executable} -c "{start}" run'


@pytest.mark.slow
async def test_every_game_of_the_release_carries_on_from_its_old_buttons(discord, sqlite_url, released_program):
    ann, bob, cat, dan = (Member(discord, name) for name in ("Ann", "Bob", "Cat", "Dan"))
    async with BotProcess(discord, command=released_program, DATABASE_URL=sqlite_url) as released:
        duel, first, second = await begin(ann, bob, clock="1d")
        challenge = (await cat.slash("duel")).original
        against_computer = (await cat.elsewhere().slash("start", public=True)).original
        daily = (await dan.slash("daily")).original
        await dan.press(daily, "B 2")
        await released.stop(signal.SIGKILL)
    discord.commands = {}
    async with BotProcess(discord, DATABASE_URL=sqlite_url) as bot:
        for player, board in ((first, duel), (cat, against_computer)):
            await player.press(board, "B 2")
            await player.press(board, "B5")
        await dan.press(daily, "5")
        for board in (duel, against_computer, daily):
            assert "row 2, column 5" in visible_text(board)
        await dan.press(challenge, "Accept")
        await until(lambda: discord.heard_by(cat.id))
        await crash_until_the_notice_is_due(bot, sqlite_url)
        await until(lambda: turns(discord, second))
        await second.slash("fire", target="B5")
        await until(lambda: duel.get("deleted"))
        assert "Traceback" not in bot.log


@pytest.mark.slow
@pytest.mark.parametrize("released_program", RELEASES, indirect=True)
async def test_a_host_who_made_no_backup_goes_back_to_the_release(discord, sqlite_url, released_program, battleship):
    ann = Member(discord)
    async with BotProcess(discord, command=released_program, DATABASE_URL=sqlite_url) as released:
        await ann.slash("start")
        await ann.slash("fire", target="1,1")
        before = (await ann.slash("board")).text
        await released.stop(signal.SIGKILL)  # So the game is still in the write-ahead log.
    discord.commands = {}
    async with BotProcess(discord, DATABASE_URL=sqlite_url) as bot:
        assert "row 1, column 2" in (await ann.slash("fire", target="1,2")).text
        copy = re.search("restore this copy: (.*)", bot.log)[1]
    assert re.search(r"ok +Backups: the newest is \d+ \w+ old", (await battleship("doctor", **discord.env))[1])
    assert (await battleship("db", "restore", copy, "--force"))[0] == 0
    discord.commands = {}
    async with BotProcess(discord, command=released_program, DATABASE_URL=sqlite_url):
        assert (await ann.slash("board")).text == before
        assert "row 1, column 2" in (await ann.slash("fire", target="1,2")).text
