"""One worker process, as the bot sees it."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from bot.i18n.languages import current_language
from bot.service.workers.child import LENGTH, framed

Result = TypeVar("Result")

# Not `multiprocessing` or pebble, whose children load the whole program. The former's and loky's outlive kill -9.
_PROGRAM = "import sys; sys.path[:] = sys.argv[2:]; import bot.service.workers.child as c; c.serve(int(sys.argv[1]))"
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


# In a process group of its own, a worker never hears Ctrl+C, not even while it is still starting.
_APART: dict[str, Any]
if sys.platform == "win32":  # It has no niceness, so the priority is set here too.
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
else:
    _APART = {"process_group": 0}


class WorkerLost(Exception):
    """The process could not be started, or ended before it answered."""


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @staticmethod
    async def start(niceness: int) -> "Worker":
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-c", _PROGRAM, str(niceness), *sys.path),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ONE_THREAD,
                **_APART,
            )
        except OSError as error:
            raise WorkerLost(f"it could not be started: {error}") from error
        return Worker(process)

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def ask(self, work: Callable[[], Result]) -> tuple[Result, Exception | None]:
        """What `work` returned, or else what it raised."""
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs is not None
        assert answers is not None
        jobs.write(framed((current_language(), work)))
        try:
            (length,) = LENGTH.unpack(await answers.readexactly(LENGTH.size))
            answer: tuple[Result, Exception | None] = pickle.loads(await answers.readexactly(length))
        except asyncio.IncompleteReadError:
            raise WorkerLost("it ended before it answered") from None
        return answer

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def ended(self) -> None:
        await self._process.communicate()
