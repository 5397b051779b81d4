"""Each fault meets the real process, which must lose nothing that it answered and need no repair."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from random import Random

import pytest

from bot.chat.admission import MAX_IN_FLIGHT_PER_PLAYER
from tests.loopback import BotProcess, Member
from tests.postgres import Cluster, find_pg_ctl
from tests.process.support import crash, next_target, shots_in, until, write_locked
from tests.support import grids

ROOMY = {"rows": 20, "cols": 20, "opponent": "easy"}


async def fired(player):
    """How many shots the player has fired. The computer must have fired as many: no turn is half played."""
    own, computers = map(shots_in, grids((await player.slash("board")).text))
    assert own == computers
    return own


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


async def test_a_dropped_gateway_connection(discord, bot):
    ann = Member(discord)
    await ann.slash("start")
    for shot in (1, 2):
        dropped = discord.sockets[0]
        await discord.disconnect()
        await until(lambda dropped=dropped: discord.sockets.get(0, dropped) is not dropped)
        await ann.slash("fire", target=f"1,{shot}")
    assert await fired(ann) == 2


async def test_discord_answering_429_and_5xx(discord, bot):
    ann = Member(discord)
    await ann.slash("start")
    for shot, errors in enumerate(([429, 429], [500], [503]), 1):
        discord.callback_errors = errors
        assert f"row 1, column {shot}" in (await ann.slash("fire", target=f"1,{shot}")).text
    assert await fired(ann) == 3


async def test_the_file_locked_by_another_program(discord, bot, sqlite_url):
    ann = Member(discord)
    await ann.slash("start", public=True)
    with write_locked(sqlite_url):
        refused = await discord.deliver(ann.command("fire", target="1,1"))
        await until(lambda: "saved games" in refused.text)
        assert refused.messages[-1]["flags"] & 64
        assert await fired(ann) == 0
        patient = await discord.deliver(ann.command("fire", target="1,1"))
        await until(lambda: patient.loading)
    await patient.answered.wait()
    assert (patient.ephemeral, await fired(ann)) == (False, 1)
    assert "locked" in bot.log


async def test_a_flooding_player_is_capped_and_others_are_served(discord, bot, sqlite_url):
    flooder, other = Member(discord), Member(discord)
    await flooder.slash("start", **ROOMY)
    with write_locked(sqlite_url):
        flood = [
            await discord.deliver(flooder.command("fire", target=f"{n // 20 + 1},{n % 20 + 1}")) for n in range(60)
        ]
        await until(lambda: sum("busy, try again" in reply.text for reply in flood) == 60 - MAX_IN_FLIGHT_PER_PLAYER)
        assert "/start" in (await other.slash("help")).text
    await until(lambda: all(reply.answered.is_set() for reply in flood))
    assert all(reply.ephemeral for reply in flood)
    assert await fired(flooder) == MAX_IN_FLIGHT_PER_PLAYER >= 20


@pytest.mark.parametrize("command", ["stats", "leaderboard", "admin export", "board"])
async def test_nobody_waits_behind_a_flood_of_reports_or_pictures(discord, bot, command):
    flooder, other = Member(discord, admin=True), Member(discord, admin=True)
    for player in (flooder, other):
        await player.slash("settings", style="picture")
        await player.slash("start")
    bot.process.send_signal(signal.SIGSTOP)  # So that everything arrives together, the flood first.
    flood = [await discord.deliver(flooder.command(command)) for _ in range(MAX_IN_FLIGHT_PER_PLAYER)]
    last_to_arrive = await discord.deliver(other.command(command))
    bot.process.send_signal(signal.SIGCONT)
    await last_to_arrive.answered.wait()
    assert sum(reply.answered.is_set() for reply in flood) < len(flood) / 2
    await until(lambda: all(reply.answered.is_set() for reply in flood))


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
