"""Work queues in lanes by its size, so that a small job never waits behind a large one."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum

from bot.game.errors import Refusal
from bot.i18n.messages import Message
from bot.service.core.errors import Busy
from bot.service.workers.pool import Pool
from bot.service.workers.process import Result, WorkerLost
from bot.service.workers.throttle import Throttle

# A lane that begins on a thread moves to a process once it has used this much, at more than this share of a core.
THREAD_ALLOWANCE_S, THREAD_SHARE = 0.15, 0.05
_SPARE_CORES = min(max((os.cpu_count() or 1) - 1, 1), 4)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limits:
    at_once: int
    most_waiting: int
    deadline_s: float  # Waiting included.
    niceness: int
    begins_on_a_thread: bool = False  # So it never waits for a process to start. Only for work that is bounded.
    gap_s: float = 0  # Between jobs whose large replies the event loop must then build.


class Lane(Enum):
    QUICK = Limits(1, 1000, 30, niceness=5, begins_on_a_thread=True)  # Milliseconds: a hint, a computer's move.
    PICTURES = Limits(1, 50, 30, niceness=10, gap_s=0.1)  # A chart, or the first board of a size.
    SMALL = Limits(1, 50, 30, niceness=10)  # Under a second: a standard review or replay.
    MEDIUM = Limits(1, 50, 30, niceness=10, gap_s=0.08)  # Under a second, on a large board: a salvo's hint or answer.
    LARGE = Limits(_SPARE_CORES, 20, 120, niceness=10)  # Seconds, or nobody can tell.
    BACKGROUND = Limits(1, 200, 600, niceness=19)  # No player is waiting.


class WorkFailed(Refusal):
    """The worker died, or the deadline passed."""

    def __init__(self) -> None:
        super().__init__(Message("I could not finish working that out. Nothing was applied: try again in a moment."))


class Workers:
    def __init__(self) -> None:
        self._queues = {lane: _Queue(lane.value) for lane in Lane}
        self._players: set[tuple[Lane, int]] = set()
        self.whole_games = Throttle()  # For reading a finished game, which the event loop itself does.

    async def run(self, lane: Lane, work: Callable[[], Result], player_id: int | None = None) -> Result:
        """`work` and its result cross to a process, so pass a `partial` of a module's own function, not a lambda.

        It runs in the language being spoken. A player who is named gets one place in the lane.
        Raises Busy if there is no place, and WorkFailed if the worker dies or the deadline passes.
        """
        if player_id is None:
            return await self._queues[lane].run(work)
        with self.one_place(lane, player_id):
            return await self._queues[lane].run(work)

    @contextmanager
    def one_place(self, lane: Lane, player_id: int) -> Iterator[None]:
        if (lane, player_id) in self._players:
            raise Busy
        self._players.add((lane, player_id))
        try:
            yield
        finally:
            self._players.remove((lane, player_id))

    def close(self) -> None:
        for queue in self._queues.values():
            queue.pool.close()

    async def aclose(self) -> None:
        for queue in self._queues.values():
            await queue.pool.aclose()


class _Queue:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.pool = Pool(limits.niceness)
        self._places = asyncio.Semaphore(limits.at_once)
        self._throttle = Throttle()
        self._waiting = 0
        self._thread_paid_off_at = 0.0

    async def run(self, work: Callable[[], Result]) -> Result:
        if self._waiting >= self._limits.most_waiting:
            raise Busy
        self._waiting += 1
        try:
            async with asyncio.timeout(self._limits.deadline_s), self._places:
                await self._throttle.enter(self._limits.gap_s)
                if self._limits.begins_on_a_thread and not self.pool.has_idle_worker:
                    return await self._on_a_thread(work)
                return await self.pool.run(work)
        except (WorkerLost, TimeoutError) as error:
            log.warning("A worker process was lost: %s", str(error) or "its deadline passed")
            raise WorkFailed from error
        finally:
            self._waiting -= 1

    async def _on_a_thread(self, work: Callable[[], Result]) -> Result:
        spent_s = 0.0

        def timed() -> Result:
            nonlocal spent_s
            began = time.thread_time()
            try:
                return work()
            finally:
                spent_s = time.thread_time() - began

        try:
            return await asyncio.to_thread(timed)
        finally:
            self._charge(spent_s)

    def _charge(self, spent_s: float) -> None:
        now = time.monotonic()
        self._thread_paid_off_at = max(self._thread_paid_off_at, now) + spent_s / THREAD_SHARE
        if (self._thread_paid_off_at - now) * THREAD_SHARE > THREAD_ALLOWANCE_S:
            self.pool.warm_up()
