"""Runs the duel clocks, as a job for each duel, and gives back the time for which a player's way in was down."""

import math
from collections.abc import Iterator
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match import duel
from bot.game.match.match import Clock
from bot.game.match.states import PlayerKind, SeatNumber, Status
from bot.service.core.actor import NO_CHANNEL
from bot.service.core.events import Consequence
from bot.service.core.hosted import (
    HostedMatch,
)
from bot.service.core.match_events import Changed, Event
from bot.service.core.store import Store
from bot.service.jobs.scheduler import TICK_S
from bot.service.live.public_boards import BOARD_JOB
from db.core.records import PAGES, Job, WaysIn
from db.jobs.clocks import CLOCK_JOB, RunningClock, extend_clocks, running_clocks, soonest_clock, swap_heartbeat
from db.jobs.queue import cancel_job, store_jobs

OUTAGE_S = 3 * TICK_S
HEARTBEATS_PER_WAIT = 10  # So a crash gives back at most a tenth of the shortest wait more than it took.
BOARDS_REDRAWN_PER_S = 10  # Well inside Discord's 50 requests a second.
GAIN_WORTH_SHOWING = 0.2  # Of a turn.


class Timekeeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._seen_at: dict[WaysIn, int] = {}
        self._next_heartbeat: dict[WaysIn, float] = {}
        store.events.subscribe(self._set_alarm)
        store.scheduler.handle(CLOCK_JOB, self.run_clock_job, needs_way_in=True)
        store.scheduler.on_tick.append(self._note_each)

    async def sign_off(self) -> None:
        """At a clean stop, so that the next start gives back exactly the time between."""
        now = self._store.now()
        for way, seen_at in self._seen_at.items():
            if now - seen_at <= OUTAGE_S and self._next_heartbeat.get(way, math.inf) < math.inf:
                async with self._store.database.write() as connection:
                    await swap_heartbeat(connection, way, now)

    def _set_alarm(self, event: Event) -> Iterator[Consequence]:
        if not isinstance(event, Changed) or event.match.clock is None:
            return
        alarm = _alarm(event.match)
        if event.before is not None and alarm == _alarm(event.before):
            return
        if alarm is None:
            yield partial(cancel_job, kind=CLOCK_JOB, key=str(event.match.id))
            return
        for way, planned in self._next_heartbeat.items():
            self._next_heartbeat[way] = min(planned, _heartbeat_before(alarm.due_at, event.at))
        yield alarm

    async def run_clock_job(self, job: Job) -> int | None:
        if await self._run_clock(int(job.key)):
            return None  # That move has set the next alarm.
        match = await self._store.load(int(job.key))
        return duel.due_at(match) if match else None

    async def _run_clock(self, game_id: int) -> HostedMatch | None:
        revised = await self._store.revise(game_id, lambda match: duel.on_the_clock(match, self._store.now()))
        return revised[1] if revised else None

    async def _note_each(self, ways: WaysIn) -> None:
        for way in ways.one_by_one():
            await self.note_uptime(way)

    async def note_uptime(self, way: WaysIn) -> None:
        """Notes that this one is up."""
        now, seen_at = self._store.now(), self._seen_at.get(way)
        was_away = seen_at is None or now - seen_at > OUTAGE_S
        if was_away or now >= self._next_heartbeat.get(way, 0):
            try:
                await self._write_heartbeat_if_clocks_run(way, was_away, now)
            except Exception:
                # Nobody can move without the database, so this one counts as away until a heartbeat gets through.
                self._next_heartbeat[way] = now
                raise
        self._seen_at[way] = self._store.now()  # Not `now`, or slow work here would pass for a second outage.

    async def _write_heartbeat_if_clocks_run(self, way: WaysIn, was_away: bool, now: int) -> None:
        """Without a running clock there is nothing to protect, and an idle bot writes nothing."""
        self._next_heartbeat[way] = math.inf  # Set first, so that a clock that starts meanwhile can lower it.
        if (due_at := await soonest_clock(self._store.database, way)) is None:
            return
        self._next_heartbeat[way] = min(self._next_heartbeat[way], _heartbeat_before(due_at, now))
        await self.write_heartbeat(way, was_away, now)

    async def write_heartbeat(self, way: WaysIn, was_away: bool, now: int) -> None:
        """One transaction, so that an outage is made good exactly once, whatever is killed when."""
        async with self._store.writing() as connection:
            last_up = max(await swap_heartbeat(connection, way, now), self._seen_at.get(way, 0))
            extended = await _give_back(connection, way, now - last_up, now) if was_away else []
        if extended:
            self._store.scheduler.look_again()


async def _give_back(connection: AsyncConnection, way: WaysIn, outage_s: int, now: int) -> list[int]:
    extended: list[int] = []
    redrawn = 0
    async for clocks in running_clocks(connection, way):
        gains = {clock: gain for clock in clocks if (gain := _gain(clock, outage_s, now))}
        await extend_clocks(connection, gains)
        extended += (clock.game_id for clock in gains)
        outdated = [clock for clock, gain in gains.items() if gain >= GAIN_WORTH_SHOWING * clock.turn_s]
        await store_jobs(connection, [_redraw(clock, now, place) for place, clock in enumerate(outdated, redrawn)])
        redrawn += len(outdated)
    return extended


def _gain(running: RunningClock, outage_s: int, now: int) -> int:
    return duel.time_given_back(Status(running.status), Clock(running.turn_s, running.deadline), outage_s, now)


def _redraw(clock: RunningClock, now: int, place_in_queue: int) -> Job:
    due_at = now + place_in_queue // BOARDS_REDRAWN_PER_S
    return Job(BOARD_JOB, str(clock.game_id), due_at, clock.guild_id, game_id=clock.game_id)


def _alarm(match: HostedMatch) -> Job | None:
    """It belongs to the awaited player's way in, so it cannot ring while that is down."""
    if (due_at := duel.due_at(match)) is None:
        return None
    return Job(CLOCK_JOB, str(match.id), due_at, _way_in(match, duel.seat_on_the_clock(match)), game_id=match.id)


def _way_in(match: HostedMatch, seat: SeatNumber) -> int | None:
    """The pages, or the server whose shard the player moves on."""
    person = match.seats[seat].person or match.seats[0].person  # Whoever asked stands in for an open seat.
    channel = match.presences[seat].channel
    if (person and person.kind is not PlayerKind.DISCORD) or (channel and channel.id == NO_CHANNEL):
        return PAGES
    return channel.guild_id if channel else match.guild_id


def _heartbeat_before(due_at: int, now: int) -> int:
    return now + max(TICK_S, (due_at - now) // HEARTBEATS_PER_WAIT)
