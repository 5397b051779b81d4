"""Backing up and restoring files that something has open, which Windows will not let anybody replace."""

import sys
from pathlib import Path

import pytest

from tests.loopback.member import Member
from tests.loopback.process import KILL
from tests.process.support import fired

pytestmark = pytest.mark.slow


async def test_a_running_bot_can_be_backed_up_but_only_a_stopped_one_restored(discord, bot, battleship, tmp_path):
    ann, saved = Member(discord), tmp_path / "saved.db"
    await ann.slash("start")
    assert (await battleship("db", "backup", saved))[0] == 0
    await ann.slash("fire", target="a1")
    assert (await battleship("db", "backup", saved, "--force"))[0] == 0
    await ann.slash("fire", target="a2")
    code, output = await battleship("db", "restore", saved, "--force")
    assert code == 74
    assert "Stop the bot first" in output
    assert await fired(ann) == 2
    await bot.stop(KILL)  # Leaves SQLite's log behind.
    assert (await battleship("db", "restore", saved, "--force"))[0] == 0
    await bot.start()
    assert await fired(ann) == 1


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows locks a file that is merely open")
@pytest.mark.parametrize(("command", "held"), [("backup", "saved.db"), ("restore", "games.db")])
async def test_a_file_that_another_program_holds_is_named_and_left_whole(battleship, tmp_path, command, held):
    await battleship("play", typed="a1\n")
    await battleship("db", "backup", "saved.db")
    await battleship("play", "--resume", typed="a2\n")
    before, names = (tmp_path / held).read_bytes(), set(tmp_path.glob("*.db*"))
    with (tmp_path / held).open("rb"):
        code, output = await battleship("db", command, "saved.db", "--force")
    assert code == 74
    assert held in output
    assert (tmp_path / held).read_bytes() == before
    assert set(filter(Path.is_file, tmp_path.glob("*.db*"))) <= names
    assert (await battleship("db", command, "saved.db", "--force"))[0] == 0
