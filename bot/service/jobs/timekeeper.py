"""Notices when players could not store a move, and has that time given back to every kind of deadline.

Each way in notes that it is up while a deadline depends on it. A gap in those heartbeats is an outage, and so is a
write that fails or has to wait.
"""

import math
from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.service.core.store import Store
from bot.service.jobs.scheduler import TICK_S
from db.core.records import Job, WaysIn
from db.jobs.clocks import swap_heartbeat
from db.jobs.queue import bring_jobs_forward

OUTAGE_S = 3 * TICK_S
SINCE_THE_LAST_HEARTBEAT = 0  # As the start of a failure: it is earlier than any heartbeat, and the later one counts.
STALL_S = 3  # A move that waits much longer for the database is refused.
SET_BACK_S = 60  # Machines that share a database may differ by less.
HEARTBEATS_PER_WAIT = 10  # So a crash gives back at most a tenth of the shortest wait more than it took.


class Deadlines(Protocol):
    """One kind of deadline. Each change is made in the heartbeat's transaction, and returns the jobs that show it."""

    async def next_heartbeat(self, way: WaysIn, now: int) -> int | None:
        """None while no deadline depends on this way in."""

    async def give_back(self, connection: AsyncConnection, way: WaysIn, down_since: int, now: int) -> list[Job]: ...

    async def rewind(self, connection: AsyncConnection, way: WaysIn, by_s: int, now: int) -> list[Job]:
        """The system's clock has been set back."""


def heartbeat_before(due_at: int, now: int) -> int:
    return now + max(TICK_S, (due_at - now) // HEARTBEATS_PER_WAIT)


class Timekeeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._protected: list[Deadlines] = []
        self._seen_at: dict[WaysIn, int] = {}
        self._next_heartbeat: dict[WaysIn, float] = {}
        self._failing_since: dict[WaysIn, int] = {}

    def protect(self, *deadlines: Deadlines) -> None:
        self._protected += deadlines

    def plan_heartbeat_by(self, at: int) -> None:
        """For a deadline that has just been set."""
        for way, planned in self._next_heartbeat.items():
            self._next_heartbeat[way] = min(planned, at)

    async def sign_off(self) -> None:
        """At a clean stop, so that the next start gives back exactly the time between."""
        now = self._store.now()
        for way, seen_at in self._seen_at.items():
            if 0 <= now - seen_at <= OUTAGE_S and way not in self._failing_since:
                async with self._store.database.write() as connection:
                    await swap_heartbeat(connection, way, now)

    def note_failure(self, since: int) -> None:
        for way in self._seen_at:
            self._failing_since.setdefault(way, since)

    async def note_ways_up(self, ways: WaysIn) -> None:
        for way in ways.one_by_one():
            await self._note_uptime(way)

    async def _note_uptime(self, way: WaysIn) -> None:
        now, seen_at = self._store.now(), self._seen_at.get(way)
        if seen_at is None or abs(now - seen_at) > OUTAGE_S:
            self._failing_since.setdefault(way, seen_at or SINCE_THE_LAST_HEARTBEAT)
        if way in self._failing_since or now >= self._next_heartbeat.get(way, now):
            try:
                await self._write_heartbeat_if_needed(way, now)
            except Exception:
                self._failing_since[way] = SINCE_THE_LAST_HEARTBEAT
                raise
        self._seen_at[way] = self._store.now()  # Not `now`, or slow work here would pass for a second outage.

    async def _write_heartbeat_if_needed(self, way: WaysIn, now: int) -> None:
        """Without a deadline there is nothing to protect, and an idle bot writes nothing."""
        self._next_heartbeat[way] = math.inf  # Set first, so that a clock that starts meanwhile can lower it.
        wanted = [at for deadlines in self._protected if (at := await deadlines.next_heartbeat(way, now))]
        self._next_heartbeat[way] = min([self._next_heartbeat[way], *wanted])
        if wanted or way in self._failing_since:
            await self._write_heartbeat(way, now)

    async def _write_heartbeat(self, way: WaysIn, asked_at: int) -> None:
        """One transaction, so that an outage is made good exactly once, whatever is killed when."""
        jobs: list[Job] = []
        async with self._store.writing(jobs) as connection:
            now = self._store.now()
            noted_at = await swap_heartbeat(connection, way, now)
            failing_since = self._failing_since.pop(way, None)
            if failing_since is None and now - asked_at >= STALL_S:
                failing_since = SINCE_THE_LAST_HEARTBEAT
            if noted_at - now > SET_BACK_S:
                # Each job looks at how things stand, and so finds its right time again.
                await bring_jobs_forward(connection, max(now, noted_at - SET_BACK_S), now)
                for deadlines in self._protected:
                    jobs += await deadlines.rewind(connection, way, noted_at - now, now)
            elif failing_since is not None:
                for deadlines in self._protected:
                    jobs += await deadlines.give_back(connection, way, max(noted_at, failing_since), now)
            else:
                return
        self._next_heartbeat[way] = min(self._next_heartbeat[way], now + TICK_S)  # The deadlines have moved.
        self._store.scheduler.look_again()
