"""Starts a league of 1,000 beside ordinary players. Run as `python -m benchmarks.league`; needs Linux."""

import asyncio

from benchmarks.bystanders import Bystanders
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord

PLAYERS, ROUNDS, PLAY_S = 1000, 5, 6


async def one_round() -> str:
    async with Discord() as discord, BotProcess(discord):
        admin, bystanders = Member(discord, admin=True).elsewhere(), Bystanders(discord)
        await admin.slash("tournament create", name="League", format="league")
        (message,), players = discord.standing(admin.channel), [Member(discord) for _ in range(PLAYERS)]
        for first in range(0, PLAYERS, 20):
            await asyncio.gather(*(player.press(message, "Join") for player in players[first : first + 20]))
        await bystanders.warm_up()
        await bystanders.play(PLAY_S)
        alone = await bystanders.play(PLAY_S)
        beside, _ = await asyncio.gather(bystanders.play(PLAY_S), admin.slash("tournament start"))
        called = len({player_id for player_id, _ in discord.notified})
    return f"| {alone} | {beside} | {beside.slowest_ms / alone.slowest_ms:.1f} | {called:,} |"


async def main() -> None:
    print("| Alone: median ms | Slowest | During the start: median | Slowest | Ratio | Players called by then |")
    for _ in range(ROUNDS):
        print(await one_round(), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
