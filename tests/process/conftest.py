import asyncio

import pytest

from tests.loopback.process import BATTLESHIP, LOOPBACK_ONLY, BotProcess, clean_environment
from tests.loopback.server import Discord
from tests.support.migrated import migrated


@pytest.fixture
async def discord():
    async with Discord() as served:
        yield served
    assert served.faults == []


@pytest.fixture
async def bot(discord, sqlite_url):
    async with BotProcess(discord, DATABASE_URL=await migrated(sqlite_url)) as process:
        yield process
        assert "Traceback" not in process.log


@pytest.fixture
def environment(tmp_path, sqlite_url):
    """Whatever the settings say, a program run in this cannot reach beyond loopback."""
    (tmp_path / "sitecustomize.py").write_text(LOOPBACK_ONLY)
    return clean_environment() | {"DATABASE_URL": sqlite_url, "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}


@pytest.fixture
def battleship(tmp_path, environment):
    """Runs the installed program in an empty folder, and returns its exit code and all that it printed."""

    async def run(*arguments, typed="", **settings):
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            BATTLESHIP,
            *map(str, arguments),
            cwd=tmp_path,
            env=environment | settings,
            stdin=pipe,
            stdout=pipe,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            output, _ = await asyncio.wait_for(process.communicate(typed.encode()), 180)
        finally:
            if process.returncode is None:
                process.kill()
        assert b"Traceback" not in output, output.decode()
        return process.returncode, output.decode()

    return run
