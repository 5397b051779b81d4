"""The real program, against a Discord that counts its connections."""

import asyncio
import signal

import pytest

from tests.loopback.member import Member
from tests.process.support import until

pytestmark = pytest.mark.slow


async def test_an_ordinary_restart_uses_one_connection_and_does_not_wait(bot, discord):
    await bot.stop()
    await bot.start()
    assert discord.connections_left == 998
    assert "before connecting" not in bot.log


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_with_none_left_it_waits_and_says_why_until_it_is_stopped(bot, discord, how):
    await bot.stop()
    discord.allow_connections(0)
    starting = asyncio.create_task(bot.start())
    await until(lambda: "Only 0 of today's 1000 connections are left" in bot.log or starting.done())
    starting.cancel()
    assert await bot.stop(how) == 0
    assert not discord.token_was_reset


async def test_a_session_that_discord_ends_is_replaced_once_the_allowance_is_renewed(bot, discord):
    discord.allow_connections(0, renewed_in_s=8)  # Longer than discord.py's own pause.
    await discord.end_sessions()
    await until(lambda: discord.connections_left == 999 or discord.token_was_reset)
    assert not discord.token_was_reset
    assert "before connecting" in bot.log
    await until(lambda: discord.sockets)
    assert (await Member(discord).slash("start")).text
