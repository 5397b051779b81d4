"""Runs duels' and parties' clocks. A clock has an alarm for each way in that its players use, and needs them all."""

from collections.abc import Callable, Iterator
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match import duel
from bot.game.match.match import Clock
from bot.game.match.states import Status
from bot.game.party import evening
from bot.service.core.events import SideEffect
from bot.service.core.hosted import Hosted, HostedGame, HostedParty
from bot.service.core.match_events import Changed, Event
from bot.service.core.store import Store
from bot.service.jobs.holds import Holds
from bot.service.jobs.scheduler import TICK_S
from bot.service.jobs.timekeeper import Timekeeper, heartbeat_before
from bot.service.live.public_boards import board_job
from bot.service.party.moves import PartyMoves
from db.core.records import Job, WaysIn
from db.jobs.clocks import CLOCK_JOB, RunningClock, count_alarms, extend_clocks, running_clocks, soonest_clock
from db.jobs.queue import cancel_job

BOARDS_REDRAWN_PER_S = 10  # Well inside Discord's 50 requests a second.
GAIN_WORTH_SHOWING = 0.2  # Of a turn.
LEFT_AFTER_A_REWIND_S = 60


class MatchClocks:
    def __init__(self, store: Store, timekeeper: Timekeeper, holds: Holds, parties: PartyMoves) -> None:
        self._store, self._timekeeper, self._holds, self._parties = store, timekeeper, holds, parties

    async def next_heartbeat(self, way: WaysIn, now: int) -> int | None:
        due_at = await soonest_clock(self._store.database, way)
        return None if due_at is None else heartbeat_before(due_at, now)

    async def give_back(self, connection: AsyncConnection, way: WaysIn, down_since: int, now: int) -> list[Job]:
        def gain(clock: RunningClock) -> int:
            return duel.time_given_back(
                Status(clock.status), Clock(clock.turn_s, clock.deadline), now - down_since, now
            )

        return await _move_deadlines(connection, way, gain, now)

    async def rewind(self, connection: AsyncConnection, way: WaysIn, by_s: int, now: int) -> list[Job]:
        def gain(clock: RunningClock) -> int:
            return max(-by_s, now + LEFT_AFTER_A_REWIND_S - clock.deadline)

        return await _move_deadlines(connection, way, gain, now)

    def set_alarms(self, event: Event) -> Iterator[SideEffect]:
        if not isinstance(event, Changed) or event.game.clock is None:
            return
        alarms, old = _alarms(event.game), _alarms(event.before) if event.before else []
        if alarms == old:
            return
        yield from (partial(cancel_job, kind=CLOCK_JOB, key=alarm.key) for alarm in old[len(alarms) :])
        yield from alarms
        if alarms:
            self._timekeeper.plan_heartbeat_by(heartbeat_before(alarms[0].due_at, event.at))

    async def run_alarm(self, job: Job) -> int | None:
        game_id, _, alarm_number = job.key.partition(":")
        game, now = await self._store.load_any(int(game_id)), self._store.now()
        if game is None or (due_at := game.due_at) is None:
            return None
        if now < due_at:
            return due_at
        if alarm_number:
            return None  # This way in is up. The first alarm, which has no number, does the rest.
        if len(game.ways_in) > 1 and await count_alarms(self._store.database, game.id) > 1:
            return now + (1 if now < due_at + TICK_S else TICK_S)
        if held_until := await self._holds.held_until(game):
            return held_until
        latest = await self._apply_time_limit(game)
        return latest.due_at if latest else None

    async def _apply_time_limit(self, game: HostedGame) -> Hosted | None:
        """Returns the game as it then stands."""
        if isinstance(game, HostedParty):  # Its computers pick for the next round in the same move.
            rule = partial(evening.on_the_clock, rng=self._parties.rng, now=self._store.now())
            return await self._parties.apply_until_stored(game.id, rule)
        await self._store.revise(game.id, lambda latest: duel.on_the_clock(latest, self._store.now()))
        return await self._store.load(game.id)


async def _move_deadlines(
    connection: AsyncConnection, way: WaysIn, gain: Callable[[RunningClock], int], now: int
) -> list[Job]:
    outdated: list[RunningClock] = []
    async for clocks in running_clocks(connection, way):
        gains = {clock: gain_s for clock in clocks if (gain_s := gain(clock))}
        await extend_clocks(connection, gains)
        outdated += (clock for clock, gain_s in gains.items() if abs(gain_s) >= GAIN_WORTH_SHOWING * clock.turn_s)
    return [_redraw(clock, now, place) for place, clock in enumerate(outdated)]


def _redraw(clock: RunningClock, now: int, place_in_queue: int) -> Job:
    return board_job(clock.game_id, clock.guild_id, now + place_in_queue // BOARDS_REDRAWN_PER_S)


def _alarms(game: Hosted) -> list[Job]:
    """An alarm cannot run while its way in is down."""
    if (due_at := game.due_at) is None:
        return []
    return [
        Job(CLOCK_JOB, f"{game.id}:{number}" if number else str(game.id), due_at, way, game_id=game.id)
        for number, way in enumerate(game.ways_in)
    ]
