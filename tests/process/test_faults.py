"""Each fault meets the real process, which must lose nothing that it answered and need no repair."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from random import Random

import pytest

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.postgres import Cluster, find_pg_ctl
from tests.process.support import ROOMY, crash, fired, next_target, shots_in, until
from tests.support.games import grids

pytestmark = pytest.mark.slow


async def test_repeated_kills_under_load(discord, database_url):
    async def keep_firing(player):
        reply = await player.slash("board")
        while True:
            reply = await player.slash("fire", target=next_target(reply, 20))
            answered[player] = shots_in(grids(reply.text)[0])

    async with BotProcess(discord, DATABASE_URL=database_url) as bot:
        answered = {Member(discord): 0 for _ in range(20)}
        await asyncio.gather(*(player.slash("start", **ROOMY) for player in answered))
        for more in Random(1).sample(range(40, 120), 4):
            goal = sum(answered.values()) + more
            firing = asyncio.gather(*map(keep_firing, answered), return_exceptions=True)
            await until(lambda goal=goal: sum(answered.values()) >= goal)
            await bot.stop(signal.SIGKILL)
            firing.cancel()
            with suppress(asyncio.CancelledError):
                await firing
            await bot.start()
            for player, shots in answered.items():
                answered[player] = await fired(player)
                assert shots <= answered[player] <= shots + 2  # One in flight, and one whose reply was being read.


async def test_an_interaction_replayed_after_a_restart_is_not_applied_again(discord, bot):
    ann = Member(discord)
    await ann.slash("start")
    leaving = ann.command("exit")
    await ann.send(leaving)
    await ann.slash("start")
    await crash(bot)
    assert "already done" in (await ann.send(leaving)).text
    assert await fired(ann) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk(discord, bot, tmp_path):
    import resource

    ann = Member(discord)
    reply, answered = await ann.slash("start", **ROOMY), 0
    _, hard_limit = unlimited = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    room = (tmp_path / "games.db-wal").stat().st_size + 100_000
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (room, hard_limit))
    while "saved games" not in (reply := await ann.slash("fire", target=(target := next_target(reply, 20)))).text:
        answered += 1
    assert await fired(ann) == answered > 0
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, unlimited)
    await ann.slash("fire", target=target)
    await crash(bot)
    assert await fired(ann) == answered + 1


@pytest.mark.usefixtures("postgres_url")
async def test_postgresql_restarting(discord):
    """On a cluster of its own, so that other tests are not disturbed."""
    if not (find_pg_ctl() or os.environ.get("REQUIRE_POSTGRES")):
        pytest.skip("Restarting PostgreSQL needs pg_ctl")
    with Cluster() as cluster:
        async with BotProcess(discord, DATABASE_URL=f"{cluster.url}?sslmode=prefer") as bot:
            ann = Member(discord)
            await ann.slash("start")
            await ann.slash("fire", target="1,1")
            cluster.stop()
            assert "saved games" in (await ann.slash("fire", target="1,2")).text
            cluster.start()
            await ann.slash("fire", target="1,2")
            cluster.stop()
            cluster.start()
            await ann.slash("fire", target="1,3")
            assert await fired(ann) == 3
            assert "Traceback" not in bot.log
