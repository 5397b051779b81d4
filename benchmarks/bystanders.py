"""Ordinary players on the standard board, whose replies show whether somebody else slows the bot."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from benchmarks.traffic import CELLS, Player, newcomers
from tests.loopback.server import Discord

PLAYERS, COMMANDS_PER_S = 40, 40


class Waits(NamedTuple):
    median_ms: float
    slowest_ms: float

    def __str__(self) -> str:
        return f"{self.median_ms:.0f} | {self.slowest_ms:.0f}"


class Bystanders:
    """They send at a steady rate, answered or not, so a stall cannot hide by holding up its own measurement."""

    def __init__(self, discord: Discord) -> None:
        self._ready = deque((player, _script()) for player in newcomers(discord, PLAYERS))

    async def warm_up(self) -> None:
        """Leaves the players at different steps of their games."""
        for index, (player, script) in enumerate(self._ready):
            for _ in range(index % 5):
                command, options = next(script)
                await player.send(command, **options)

    async def play(self, seconds: float) -> Waits:
        began, sent = time.monotonic(), []
        for number in range(round(seconds * COMMANDS_PER_S)):
            await asyncio.sleep(began + number / COMMANDS_PER_S - time.monotonic())
            if self._ready:
                sent.append(asyncio.create_task(self._step(*self._ready.popleft())))
        waits_ms = await asyncio.gather(*sent)
        return Waits(median(waits_ms), max(waits_ms))

    async def _step(self, player: Player, script: Iterator[tuple[str, dict[str, str]]]) -> float:
        command, options = next(script)
        reply = await player.send(command, **options)
        if "busy" in reply.text:
            raise RuntimeError(f"a bystander's /{command} was refused: {reply.text}")
        self._ready.append((player, script))
        return 1000 * (reply.answered_s or 0)


def _script() -> Iterator[tuple[str, dict[str, str]]]:
    while True:
        yield "start", {"opponent": "normal"}
        yield "fire", {"target": CELLS[0]}
        yield "hint", {}
        yield "fire", {"target": CELLS[1]}
        yield "exit", {}
