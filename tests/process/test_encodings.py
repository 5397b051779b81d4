"""Output that is not UTF-8: on Windows, that is any that goes to a file or another program."""

import asyncio
import subprocess

import pytest

from tests.loopback.member import Member
from tests.loopback.process import BATTLESHIP, BotProcess

pytestmark = pytest.mark.slow

WESTERN = {"PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
FOLDER = "Игры 海戦"


@pytest.fixture
def far_url(tmp_path):
    (tmp_path / FOLDER).mkdir()
    return f"sqlite:///{tmp_path / FOLDER}/games.db"


@pytest.fixture
def run(tmp_path, environment, far_url):
    async def run(*arguments, typed=b"", **settings):
        settings = environment | WESTERN | {"DATABASE_URL": far_url} | settings
        command = [BATTLESHIP, *arguments]
        done = await asyncio.to_thread(
            subprocess.run, command, cwd=tmp_path, env=settings, input=typed, capture_output=True, timeout=180
        )
        assert b"Traceback" not in done.stderr, done.stderr
        return done

    return run


async def test_a_game_in_a_language_that_the_code_page_lacks(run):
    undecodable = b"\x81\x8d\n"
    game = await run("play", "--opponent", "solo", typed=undecodable + b"b2\nhint\n", LC_ALL="ru_RU.UTF-8")
    assert game.returncode == 0
    assert b"????" in game.stdout
    assert b"--resume" in game.stdout


async def test_a_game_in_a_code_page_that_has_its_letters(run):
    game = await run("play", typed="помощь\n".encode("cp866"), LC_ALL="ru_RU.UTF-8", PYTHONIOENCODING="cp866")
    assert "корабл" in game.stdout.decode("cp866")


async def test_an_error_that_the_code_page_cannot_spell(run):
    refused = await run("play", "3", "3", "4", PYTHONIOENCODING="ascii")
    assert refused.returncode == 2
    assert b"At most 3 ships" in refused.stderr


async def test_help_needs_no_box_drawing_characters(run):
    assert b"doctor" in (await run("--help")).stdout


async def test_the_log_and_doctor_name_a_folder_that_the_code_page_cannot_spell(discord, run, far_url):
    async with BotProcess(discord, DATABASE_URL=far_url, **WESTERN) as bot:
        await Member(discord).slash("start")
        assert "Games are stored in" in bot.log
        assert "Logging error" not in bot.log
    doctor = await run("doctor", **discord.env)
    assert doctor.returncode == 0
    assert b"???? ??" in doctor.stdout
