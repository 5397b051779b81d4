"""The program in a terminal window of its own, where a host can type, press Ctrl+C, or close it."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.loopback.process import BATTLESHIP, STOP_TIMEOUT_S, family_of, kill_family
from tests.process.support import until


class _Window:
    def __init__(self, folder, environment, *arguments):
        self._log = folder / "window.log"
        self._command = [BATTLESHIP, *arguments]
        self._options = {"cwd": folder, "env": environment | {"PYTHONUNBUFFERED": "1"}, "stderr": subprocess.STDOUT}

    async def __aenter__(self):
        with self._log.open("w") as log:
            self.process = await self._open(stdout=log, **self._options)
        return self

    async def __aexit__(self, *_):
        if self.process.returncode is None:
            await kill_family(self.process.pid)
        await self.process.wait()

    @property
    def text(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def processes(self):
        return family_of(self.process.pid)

    async def shows(self, words):
        await until(lambda: words in self.text or self.process.returncode is not None)
        assert words in self.text

    async def ended_well(self):
        return await asyncio.wait_for(self.process.wait(), STOP_TIMEOUT_S) == 0


class _UnixWindow(_Window):
    """A terminal signals the whole process group."""

    async def _open(self, **options):
        def hear_hang_ups():  # Even if the tests run under nohup.
            signal.signal(signal.SIGHUP, signal.SIG_DFL)

        self._keyboard, terminal = os.openpty()
        try:
            return await asyncio.create_subprocess_exec(
                *self._command, stdin=terminal, start_new_session=True, preexec_fn=hear_hang_ups, **options
            )
        finally:
            os.close(terminal)

    async def __aexit__(self, *_):
        await super().__aexit__()
        os.close(self._keyboard)

    def type(self, line):
        os.write(self._keyboard, f"{line}\n".encode())

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def close(self):
        os.killpg(self.process.pid, signal.SIGHUP)


class _WindowsWindow(_Window):
    async def _open(self, **options):
        console = [sys.executable, Path(__file__).with_name("windows_console.py")]
        return await asyncio.create_subprocess_exec(
            *console, *self._command, stdin=subprocess.PIPE, creationflags=subprocess.CREATE_NO_WINDOW, **options
        )

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def press_ctrl_c(self):
        self.type("ctrl-c")

    def close(self):
        self.type("close")


Window = _WindowsWindow if sys.platform == "win32" else _UnixWindow
