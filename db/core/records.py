"""The plain records that cross the storage boundary."""

from collections.abc import Awaitable, Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

Write = Callable[[AsyncConnection], Awaitable[None]]
"""More rows for the transaction of a move. If that is rolled back, it may run again."""


class Job(NamedTuple):
    """Work for later. There is one for each kind and key: a new one replaces the old."""

    kind: str
    key: str
    due_at: int
    guild_id: int | None = None  # If it needs a way in, the process that serves this server's shard runs it.
    payload: Mapping[str, Any] = MappingProxyType({})  # Stored as JSON.
    player_id: int | None = None  # It is deleted with this player,
    game_id: int | None = None  # or with this game.
    serial: int = 0  # Given when it is stored.
    attempts: int = 0


PAGES = -1
"""In place of a job's server: the job is for whichever process serves the web pages."""


class WaysIn(NamedTuple):
    """How players can reach a process: through some of Discord's `total` shards, and through web pages."""

    shards: tuple[int, ...] = (0,)
    total: int = 1
    pages: bool = False

    def one_by_one(self) -> list["WaysIn"]:
        shards = [WaysIn((shard,), self.total) for shard in self.shards]
        return [*shards, WaysIn((), pages=True)] if self.pages else shards
