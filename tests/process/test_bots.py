import asyncio
import sys
from pathlib import Path

import pytest

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.process.support import free_port
from tests.process.whole_game import finish_game

EXAMPLE = Path(__file__).parents[2] / "examples" / "hunter.py"


@pytest.mark.slow
async def test_a_member_duels_the_example_bot_while_it_is_switched_off(discord, sqlite_url, battleship):
    port = free_port()
    site = f"http://127.0.0.1:{port}"
    async with BotProcess(discord, DATABASE_URL=sqlite_url, WEB_URL=site, WEB_PORT=str(port)) as bot:
        token = (await battleship("bots", "add", "Hunter"))[1].split()[-1]
        example = await asyncio.create_subprocess_exec(sys.executable, EXAMPLE, token, "200", site)
        assert await example.wait() == 0
        ann = Member(discord, "Ann")
        screen = (await ann.slash("play")).original
        for label in ("The computer", "Bots", "Hunter [bot]"):
            await ann.press(screen, label)
        end = await finish_game(ann, await ann.slash("board"), cols=10)
        assert r"Recording of Hunter \[bot\]" in end.text
        assert "to sink the fleet" in end.text
        assert "Traceback" not in bot.log
