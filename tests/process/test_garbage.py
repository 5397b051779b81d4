"""A shot that leaves cycles behind makes the collector run, which costs both time and memory."""

import shlex
import signal
import sys

import pytest

from tests.loopback import BotProcess, Member
from tests.process.support import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Needs signals")

REPORTING_BOT = """
import gc, signal
from bot.cli import main

def report(*_):
    gc.collect()
    print("Garbage:", sorted({type(each).__name__ for each in gc.garbage}), flush=True)
    gc.garbage.clear()
    gc.set_debug(gc.DEBUG_SAVEALL)

signal.signal(signal.SIGUSR1, report)
main()
"""


async def test_a_shot_leaves_none_of_its_request_to_the_collector(discord):
    def reports():
        return [line for line in bot.log.splitlines() if line.startswith("Garbage:")]

    async with BotProcess(discord, command=shlex.join([sys.executable, "-c", REPORTING_BOT, "run"])) as bot:
        ann = Member(discord)
        await ann.slash("start")
        bot.process.send_signal(signal.SIGUSR1)
        await until(reports)
        for cell in ("A1", "A2", "A3"):
            assert "!!!" in (await ann.slash("fire", target=cell)).text
        bot.process.send_signal(signal.SIGUSR1)
        await until(lambda: len(reports()) == 2)
        assert [name for name in ("Interaction", "Guild", "Member", "Call") if f"'{name}'" in reports()[1]] == []
