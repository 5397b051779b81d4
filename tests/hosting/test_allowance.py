"""Discord resets the token of a bot that connects more than 1,000 times a day."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.chat.client import allowance
from bot.chat.client.allowance import Allowance, wait_before_connecting

DAY_S = 24 * 3600


def test_an_ordinary_restart_does_not_wait():
    assert wait_before_connecting(1000, 501, DAY_S) == 0


def test_a_bot_that_was_mended_after_a_run_of_crashes_waits_about_3_minutes():
    assert wait_before_connecting(1000, 500, DAY_S) == pytest.approx(176, abs=1)


@pytest.mark.parametrize("processes", [1, 4, 10])
@pytest.mark.parametrize("restart_s", [0.1, 10, 60])
def test_crashing_all_day_stays_within_the_allowance(processes, restart_s):
    now, remaining = 0, 1000
    while (now := now + wait_before_connecting(1000, remaining, DAY_S - now) + restart_s) < DAY_S:
        remaining -= processes
        assert remaining >= 0


@pytest.fixture
def clock(monkeypatch):
    """Every sleep is cut short after a minute, as discord.py does when it replaces a session."""
    clock = SimpleNamespace(now=0)

    async def sleep(seconds):
        clock.now += min(seconds, 60)
        if seconds > 60:
            raise asyncio.CancelledError

    monkeypatch.setattr(allowance, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(allowance, "asyncio", SimpleNamespace(sleep=sleep))
    return clock


async def test_without_a_count_it_waits_90_seconds_even_if_it_is_interrupted(clock, caplog):
    async def no_answer():
        raise discord.GatewayNotFound

    waiting = Allowance(SimpleNamespace(http=SimpleNamespace(get_bot_gateway=no_answer)))
    with pytest.raises(asyncio.CancelledError):
        await waiting.wait_for_turn()
    await waiting.wait_for_turn()
    assert clock.now == 90
    assert "Discord did not say" in caplog.text
