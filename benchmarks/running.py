"""Starts a real bot against the loopback Discord."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.process import BotProcess
from tests.loopback.server import Discord


@asynccontextmanager
async def running(command: str | None = None, **settings: str) -> AsyncIterator[BotProcess]:
    async with Discord(keep_messages=False) as discord, BotProcess(discord, command=command, **settings) as bot:
        yield bot


def running_on(file: Path) -> AbstractAsyncContextManager[BotProcess]:
    return running(DATABASE_URL=f"sqlite:///{file}")


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder, "games.db")
