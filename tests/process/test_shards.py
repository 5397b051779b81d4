import asyncio
import signal
from dataclasses import replace

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.process.support import shots_in
from tests.support.games import grids


async def test_two_processes_share_one_database(postgres_url):
    async with Discord(shards=2) as discord:
        bots = [
            BotProcess(discord, shards=(shard,), DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=str(shard))
            for shard in (0, 1)
        ]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            assert discord.syncs == 1
            # One player in one channel, reached through both processes.
            ann = Member(discord, guild=str(2 << 22))
            both = [ann, replace(ann, guild=str(3 << 22))]
            starts = await asyncio.gather(*(each.slash("start", opponent="easy") for each in both))
            assert sum("already have" in reply.text for reply in starts) == 1
            shots = await asyncio.gather(*(each.slash("fire", target=f"1,{n}") for n in range(1, 9) for each in both))
            assert sum("already fired" in reply.text for reply in shots) == 8
            await bots[0].stop(signal.SIGKILL)
            assert list(map(shots_in, grids((await both[1].slash("fire", target="2,1")).text))) == [9, 9]
            assert not any("ERROR" in bot.log for bot in bots)
            assert discord.faults == []
        finally:
            await asyncio.gather(*(bot.__aexit__() for bot in bots))
