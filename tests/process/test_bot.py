import asyncio
import signal
from dataclasses import replace

import pytest

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.process.support import crash, open_sqlite, shots_in, until, write_locked
from tests.support.games import grids


def a_sensible_hunt(url, player, cols):
    """Five misses, and then every ship. Blind fire would win only as practice."""
    own_game = f"SELECT game_id FROM boards WHERE player_id = {player.id}"
    with open_sqlite(url) as connection:
        ships = connection.execute(
            f"SELECT cell, length, vertical FROM ships WHERE game_id = ({own_game}) AND seat = 1"
        )
        hits = [cell + step * (cols if vertical else 1) for cell, length, vertical in ships for step in range(length)]
    return [*[cell for cell in range(35) if cell not in hits][:5], *hits]


@pytest.mark.installed
@pytest.mark.slow
async def test_both_classic_games_survive_a_kill_and_reach_the_leaderboard(discord, bot, sqlite_url):
    ann, bob = Member(discord, "Ann", admin=True), Member(discord, "Bob", user_install=True)
    boards = {
        (ann, 7): await ann.slash("start", rows=5, cols=7, fleet="four", opponent="solo"),
        (bob, 10): await bob.slash("start", rows=10, cols=10, ships=3),
    }
    for (player, cols), reply in boards.items():
        for shot, cell in enumerate(a_sensible_hunt(sqlite_url, player, cols)):
            if shot == 5:
                await crash(bot)
                assert (await player.slash("board")).text == reply.text
            reply = await player.slash("fire", target=f"{cell // cols + 1},{cell % cols + 1}")
            assert reply.ephemeral
            if "You have" in reply.text:
                break
        assert f"{shot + 1} guesses" in reply.text
    assert "**Ann**: 1 win, 0 losses" in (await ann.slash("leaderboard")).text
    assert discord.syncs == 1
    assert "oauth2/authorize?client_id=" in bot.log
    assert discord.env["DISCORD_TOKEN"] not in bot.log


async def test_simultaneous_and_repeated_interactions(discord, database_url):
    async with BotProcess(discord, DATABASE_URL=database_url):
        ann = Member(discord)
        await ann.slash("start", opponent="easy")
        replies = await asyncio.gather(*(ann.slash("fire", target=f"1,{n // 2 + 1}") for n in range(20)))
        assert sum("already" in reply.text for reply in replies) == 10
        repeated = ann.command("fire", target="2,1")
        await discord.deliver(repeated)
        await discord.deliver(repeated)
        assert list(map(shots_in, grids((await ann.slash("board")).text))) == [11, 11]


@pytest.mark.slow
async def test_sigterm_finishes_the_move_in_flight(discord, bot, sqlite_url):
    ann = Member(discord)
    await ann.slash("start")
    with write_locked(sqlite_url):
        reply = await discord.deliver(ann.command("fire", target="1,1"))
        await until(lambda: reply.loading)
        bot.process.send_signal(signal.SIGTERM)
        await until(lambda: "Stopping" in bot.log)
        assert "restarting" in (await replace(ann, id="5").slash("start")).text
    assert await bot.process.wait() == 0
    assert "row 1, column 1" in reply.text


@pytest.mark.slow
async def test_commands_are_registered_again_when_discord_has_lost_them(discord, bot):
    await bot.stop()
    discord.commands = {}
    await bot.start()
    assert discord.syncs == 2
    assert discord.commands["fire"]["contexts"] == [0, 1, 2]
    assert discord.commands["fire"]["integration_types"] == [0, 1]
    assert discord.commands["leaderboard"]["contexts"] == [0]
    assert discord.commands["leaderboard"]["integration_types"] == [0]
