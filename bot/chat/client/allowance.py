"""Keeps within Discord's daily allowance of new connections. Discord resets the token of a bot that passes it.

Discord does the counting, so it holds across restarts, processes and machines, whatever supervises the bot.
"""

import asyncio
import logging
import math
import time

import aiohttp
import discord

KEPT_BACK = 10  # For other processes, which may have been given the same count.
WAIT_WITHOUT_A_COUNT_S = 90  # Fewer than 1,000 of these fit into a day.

log = logging.getLogger(__name__)


def wait_before_connecting(total: int, remaining: int, renewed_in_s: float) -> float:
    """The first half of the allowance is free. The second is spread over the time until it is renewed."""
    if remaining > total / 2:
        return 0
    return renewed_in_s / max(remaining - KEPT_BACK, 1)


class Allowance:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._turn_at: float | None = None

    async def wait_for_turn(self) -> None:
        """A wait that is cancelled goes on where it was at the next call."""
        if self._turn_at is None:
            wait_s = await self._ask_discord()
            self._turn_at = time.monotonic() + wait_s
        if (left_s := self._turn_at - time.monotonic()) > 0:
            await asyncio.sleep(left_s)

    def take_turn(self) -> None:
        self._turn_at = None

    async def _ask_discord(self) -> float:
        try:
            _, _, limit = await self._client.http.get_bot_gateway()
        except (discord.GatewayNotFound, aiohttp.ClientError, OSError):
            log.warning(
                "Waiting %d s before connecting, since Discord did not say how many connections are left for today",
                WAIT_WITHOUT_A_COUNT_S,
            )
            return WAIT_WITHOUT_A_COUNT_S
        wait_s = wait_before_connecting(limit["total"], limit["remaining"], limit["reset_after"] / 1000)
        if wait_s:
            log.warning(
                "Waiting %d s before connecting. Only %d of today's %d connections are left, and Discord resets the "
                "token of a bot that uses more. If the bot keeps restarting, the cause is earlier in this log",
                math.ceil(wait_s),
                limit["remaining"],
                limit["total"],
            )
        return wait_s
