import asyncio
import socket
import sqlite3
from contextlib import closing, contextmanager

from tests.loopback.process import KILL
from tests.support.games import grids

ROOMY = {"rows": 20, "cols": 20, "opponent": "easy"}


async def crash(bot):
    await bot.stop(KILL)
    await bot.start()


async def until(condition, seconds=90):
    """Polls a condition that another process will make true."""
    for _ in range(seconds * 50):
        if condition():
            return
        await asyncio.sleep(0.02)
    raise TimeoutError("the condition never held")


def shots_in(grid):
    return grid.count("X") + grid.count("%")


def next_target(reply, cols):
    row, col = divmod(grids(reply.text)[0].index("."), cols)
    return f"{row + 1},{col + 1}"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def open_sqlite(url):
    return closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None, timeout=10))


@contextmanager
def write_locked(url):
    with open_sqlite(url) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def fired(player):
    """How many shots the player has fired. The computer must have fired as many: no turn is half played."""
    shots = [shots_in(grid) for grid in grids((await player.slash("board")).text)]
    if shots == [0]:  # The player's own grid comes with the first shot.
        return 0
    own, computers = shots
    assert own == computers
    return own
