"""Runs the bot as its operator would, pointed at a loopback Discord."""

import asyncio
import os
import shlex
import signal
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from .server import Discord

START_TIMEOUT_S = 120  # Generous, for a slow or busy machine: only a failing test waits this long.
STOP_TIMEOUT_S = 30

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
BATTLESHIP = os.environ.get("BATTLESHIP") or str(Path(sysconfig.get_path("scripts"), "battleship"))

# Loaded into the child, so that a bot which ignores its URL settings fails instead of dialling out.
LOOPBACK_ONLY = """
import socket

def _loopback_only(host, *args, _resolve=socket.getaddrinfo, **kwargs):
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        raise OSError(f"{host} is not on loopback")
    return _resolve(host, *args, **kwargs)

socket.getaddrinfo = _loopback_only
"""


def clean_environment() -> dict[str, str]:
    """This process's environment without the developer's own settings for the bot."""
    own = ("DISCORD_", "DATABASE_", "SHARD_", "METRICS_", "WEB_", "BATTLESHIP_HOME")
    inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith(own)}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # Every start would compile the whole bot again.
    return inherited | {"LC_ALL": "C.UTF-8"}  # The tests read English.


def family_of(pid: int) -> list[psutil.Process]:
    """A process and all that it started. On Windows the program itself is a grandchild, behind two launchers."""
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def until_gone(*processes: psutil.Process) -> None:
    async with asyncio.timeout(STOP_TIMEOUT_S):
        while any(map(is_running, processes)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def kill_family(pid: int) -> None:
    try:
        family = family_of(pid)
    except psutil.NoSuchProcess:  # It has just ended by itself.
        return
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    await until_gone(*family)


class BotProcess:
    """`$BATTLESHIP run` in an empty folder; BATTLESHIP defaults to the one installed beside this Python.

    `shards` names the gateway shards that this process is expected to connect.
    """

    def __init__(
        self, discord: Discord, *, command: str | None = None, shards: tuple[int, ...] = (0,), **env: str
    ) -> None:
        self.discord, self.shards = discord, shards
        self.command = shlex.split(command) if command else [BATTLESHIP, "run"]
        self._folder = tempfile.TemporaryDirectory(prefix="battleship-")
        self.folder = Path(self._folder.name)
        (self.folder / "sitecustomize.py").write_text(LOOPBACK_ONLY)
        defaults = {"DATABASE_URL": f"sqlite+aiosqlite:///{self.folder}/games.db", "PYTHONPATH": str(self.folder)}
        self.env = clean_environment() | defaults | discord.env | env

    @property
    def log(self) -> str:
        return (self.folder / "bot.log").read_text(errors="replace")

    @property
    def cpu_s(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def rss_mb(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    async def start(self) -> None:
        with (self.folder / "bot.log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command, cwd=self.folder, env=self.env, stdin=asyncio.subprocess.DEVNULL, stdout=log, stderr=log
            )
        for _ in range(START_TIMEOUT_S * 50):
            if self.discord.commands and all(shard in self.discord.sockets for shard in self.shards):
                return
            if self.process.returncode is not None:
                break
            await asyncio.sleep(0.02)
        await self.stop(KILL)
        raise RuntimeError(f"the bot did not connect and register its commands: {self.log[-600:]}")

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Signal the process and return its exit status; one that lingers is killed. On Windows, any signal kills."""
        if self.process.returncode is None and sys.platform == "win32":
            await kill_family(self.process.pid)
        elif self.process.returncode is None:
            self.process.send_signal(how)
            try:
                await asyncio.wait_for(self.process.wait(), STOP_TIMEOUT_S)
            except TimeoutError:
                self.process.kill()
        for shard in self.shards:
            self.discord.sockets.pop(shard, None)
        return await self.process.wait()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()
        self._folder.cleanup()
