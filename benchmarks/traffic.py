"""Simulated players, and what the bot's process spends on them."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from benchmarks import usage
from bot.game.board.rules import STANDARD, Rules, make_rules
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord, Reply


def cells_on(rules: Rules) -> list[str]:
    """Every cell, in an order that is scattered and always the same."""
    cells = [f"{row + 1},{col + 1}" for row in range(rules.grid.rows) for col in range(rules.grid.cols)]
    return Random(1).sample(cells, len(cells))


CELLS = cells_on(STANDARD)


@dataclass
class Measured:
    latencies_s: list[float] = field(default_factory=list)
    cpu_s: float = 0
    wall_s: float = 0
    rss_mb: list[float] = field(default_factory=list)  # After each tenth of the shots.
    peak_mb: float = 0  # With the workers.
    busy: int = 0
    faults: int = 0

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_s / len(self.latencies_s)

    def percentile_ms(self, percent: float) -> float:
        return 1000 * sorted(self.latencies_s)[int(len(self.latencies_s) * percent / 100)]


class Player:
    """Fires at random, and starts again when a game ends."""

    def __init__(
        self, member: Member, opponent: str, untried: Sequence[str] = (), options: Mapping[str, int] | None = None
    ) -> None:
        self._member, self._opponent, self._untried = member, opponent, untried
        self._options = options or {}  # For /start.

    async def prepare(self) -> None:
        while not self._untried:
            if "busy" not in (await self.send("start", opponent=self._opponent, **self._options)).text:
                cells = cells_on(make_rules(**self._options)) if self._options else CELLS
                self._untried = Random(self._member.id).sample(cells, len(cells))

    async def fire(self) -> Reply:
        await self.prepare()
        reply = await self.send("fire", target=self._untried[0])
        if "busy" not in (text := reply.text):
            if "!!!" not in text:
                raise RuntimeError(f"a shot was refused: {text}")
            self._untried = () if "You have" in text else self._untried[1:]
        return reply

    async def send(self, command: str, **options: object) -> Reply:
        reply = await self._member.slash(command, **options)
        del self._member.discord.replies[reply.interaction["token"]]
        return reply


def newcomers(discord: Discord, count: int, opponent: str = "normal") -> list[Player]:
    return [Player(Member(discord), opponent) for _ in range(count)]


async def drive(
    bot: BotProcess | list[BotProcess], players: list[Player], shots: int, *, at_once: int, pause_s: float = 0
) -> Measured:
    """`at_once` loops each take the player who has waited longest. CPU includes every /start after the first."""
    bots = bot if isinstance(bot, list) else [bot]
    for first in range(0, len(players), 200):
        await asyncio.gather(*(player.prepare() for player in players[first : first + 200]))
    measured, waiting, left = Measured(), deque(players), shots

    async def loop(offset_s: float) -> None:
        nonlocal left
        await asyncio.sleep(offset_s)
        while left > 0:
            left -= 1
            player, began = waiting.popleft(), time.monotonic()
            reply = await player.fire()
            waiting.append(player)
            if "busy" in reply.text:
                measured.busy += 1
            else:
                measured.latencies_s.append(reply.answered_s or 0)
                if len(measured.latencies_s) % max(shots // 10, 1) == 0:
                    measured.rss_mb.append(sum(each.rss_mb for each in bots))
                measured.wall_s = time.monotonic() - started
            if pause_s and left > 0:
                await asyncio.sleep(began + pause_s - time.monotonic())

    def cpu_s() -> float:
        return sum(usage.cpu_s(each.process.pid) for each in bots)

    cpu_before, started = cpu_s(), time.monotonic()
    await asyncio.gather(*(loop(pause_s * index / at_once) for index in range(at_once)))
    measured.cpu_s, measured.faults = cpu_s() - cpu_before, len(bots[0].discord.faults)
    measured.peak_mb = sum(usage.peak_mb(each.process.pid) for each in bots)
    return measured
