"""deploy/battleship.cmd"""

import asyncio
import subprocess
from pathlib import Path

import pytest

from tests.loopback.process import kill_family
from tests.process.support import free_port

CHECKOUT = Path(__file__).parents[2]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (CHECKOUT / ".venv/Scripts").is_dir(), reason="The script for Windows needs Windows"),
]


@pytest.fixture
def script(tmp_path, environment, discord):
    """Started from another folder, as Windows starts it."""

    async def start(**settings):
        home = {"BATTLESHIP_HOME": str(tmp_path), "DATABASE_URL": f"sqlite:///{tmp_path}/battleship.db"}
        return await asyncio.create_subprocess_exec(
            *("cmd", "/c", CHECKOUT / "deploy/battleship.cmd"),
            cwd=tmp_path,
            env=environment | discord.env | home | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    return start


async def test_it_tries_again_when_the_network_is_not_up_yet(script):
    process = await script(DISCORD_API_URL=f"http://127.0.0.1:{free_port()}/api/v10")
    try:
        output = await asyncio.wait_for(process.stdout.readuntil(b"Starting again"), 120)
    finally:
        await kill_family(process.pid)
        await process.communicate()
    assert b"Cannot reach Discord" in output


async def test_it_gives_up_on_a_refused_token(script):
    process = await script(DISCORD_TOKEN="another-token")
    output, _ = await asyncio.wait_for(process.communicate(b"\r\n"), 100)
    assert b"refused the token" in output
    assert process.returncode == 77
