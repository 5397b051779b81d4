"""The processes of one lane: started when they are needed, and gone when they are not."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

from bot.service.workers.child import warm_up
from bot.service.workers.process import Result, Worker, WorkerLost

IDLE_S = 60

log = logging.getLogger(__name__)


class Pool:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._burials: set[asyncio.Task[None]] = set()
        self._busy: set[Worker] = set()
        self._warming: asyncio.Task[None] | None = None

    @property
    def has_idle_worker(self) -> bool:
        return any(worker.alive for worker in self._idle)

    async def run(self, work: Callable[[], Result]) -> Result:
        """Cancelling this kills the process, which is the only way to stop its work."""
        worker = self._take_idle() or await Worker.start(self._niceness)
        self._busy.add(worker)
        try:
            result, error = await worker.ask(work)
        except BaseException:
            self._dismiss(worker)
            raise
        self._busy.discard(worker)
        self._idle[worker] = asyncio.get_running_loop().call_later(IDLE_S, self._dismiss, worker, context=Context())
        if error:
            raise error
        return result

    def warm_up(self) -> None:
        """Starts a process without waiting for it."""
        if self._warming is None or self._warming.done():
            # In a context of its own, since it is no part of the request that set it off.
            self._warming = asyncio.create_task(self._warm_up(), context=Context())

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        for worker in (*self._idle, *self._busy):
            worker.kill()

    async def aclose(self) -> None:
        self.close()
        if self._warming:
            await asyncio.wait([self._warming])
        for worker in list(self._idle):
            self._dismiss(worker)
        await asyncio.gather(*self._burials)

    async def _warm_up(self) -> None:
        try:
            await self.run(warm_up)
        except WorkerLost as error:
            log.warning("A worker process was lost: %s", error)
            await asyncio.sleep(IDLE_S)  # Meanwhile, no job tries again.

    def _take_idle(self) -> Worker | None:
        """The one that worked last, so that the others stay idle long enough to go."""
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.alive:
                return worker
            self._dismiss(worker)
        return None

    def _dismiss(self, worker: Worker) -> None:
        self._busy.discard(worker)
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        worker.kill()
        burial = asyncio.create_task(worker.ended(), context=Context())
        self._burials.add(burial)
        burial.add_done_callback(self._burials.discard)
