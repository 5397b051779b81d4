"""Ends a weekly league of 1,000 beside ordinary players. Run as `python -m benchmarks.league`; needs Linux."""

import asyncio
import sqlite3
import time
from contextlib import closing
from statistics import median
from typing import Any

from benchmarks.bystanders import Bystanders
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.process.support import until

PLAYERS, LATECOMERS, ROUNDS, PLAY_S = 1000, 20, 5, 6
DEADLINE_IN_S = 20  # Time to restart, warm up and measure the bystanders alone.

# Playing 5,000 boards would take minutes, and the end reads only their scores.
SCORE_EVERYBODY = "UPDATE entrants SET played = 5, sunk = 5, guesses = 200 + id % 101, game_id = NULL"


def run_sql(bot: BotProcess, statement: str, *values: int) -> list[Any]:
    with closing(sqlite3.connect(bot.folder / "games.db")) as connection, connection:
        return connection.execute(statement, values).fetchall()


async def fill_and_start(discord: Discord) -> list[float]:
    """Returns how many ms each latecomer waited for their first board."""
    admin = Member(discord, admin=True).elsewhere()
    await admin.slash("tournament create", name="League", format="league", start="2h", repeat="weekly")
    (message,), players = discord.standing(admin.channel), [Member(discord) for _ in range(PLAYERS)]
    for first in range(LATECOMERS, PLAYERS, 20):
        await asyncio.gather(*(player.press(message, "Join") for player in players[first : first + 20]))
    await admin.slash("tournament start")
    await until(lambda: "Play" in str(message["components"]))
    replies = [await player.press(message, "Play") for player in players[:LATECOMERS]]
    return [1000 * (reply.answered_s or 0) for reply in replies]


async def bring_the_end_near(bot: BotProcess) -> int:
    """Returns the new deadline. A running bot would not notice that its job was moved."""
    await bot.stop()
    ends_at = int(time.time()) + DEADLINE_IN_S
    run_sql(bot, SCORE_EVERYBODY)
    run_sql(bot, "UPDATE tournaments SET ends_at = ?", ends_at)
    run_sql(bot, "UPDATE jobs SET due_at = ? WHERE kind = 'tournament'", ends_at)
    await bot.start()
    return ends_at


async def one_round() -> str:
    async with Discord() as discord, BotProcess(discord) as bot:
        late_ms, bystanders = await fill_and_start(discord), Bystanders(discord)
        ends_at = await bring_the_end_near(bot)
        await bystanders.warm_up()
        await bystanders.play(ends_at - time.time() - PLAY_S - 1)
        alone = await bystanders.play(PLAY_S)
        beside = await bystanders.play(PLAY_S)
        editions = run_sql(bot, "SELECT count(*) FROM entrants GROUP BY tournament_id")
        is_announced = any("Champion" in message["content"] for _, message in discord.notified)
        if editions != [(PLAYERS,), (PLAYERS,)] or not is_announced:
            raise RuntimeError(f"the edition did not end while it was measured: {editions}")
    ratio = beside.slowest_ms / alone.slowest_ms
    return f"| {alone} | {beside} | {ratio:.1f} | {median(late_ms):.0f} | {max(late_ms):.0f} |"


async def main() -> None:
    print("| Alone: median ms | Slowest | During the end: median | Slowest | Ratio | Latecomer: median | Slowest |")
    for _ in range(ROUNDS):
        print(await one_round(), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
