"""Rings duels' and parties' clocks. A clock has an alarm for each way in that its players use, and needs them all."""

from collections.abc import Callable, Iterator
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match import duel
from bot.game.match.match import Clock
from bot.game.match.states import PlayerKind, SeatNumber, Status, Visibility
from bot.game.party import rounds
from bot.service.core.events import SideEffect
from bot.service.core.hosted import NO_CHANNEL, HostedGame, HostedMatch, HostedParty
from bot.service.core.match_events import Changed, Event, PartyChanged
from bot.service.core.store import Store
from bot.service.jobs.holds import Holds
from bot.service.jobs.scheduler import TICK_S
from bot.service.jobs.timekeeper import Timekeeper, heartbeat_before
from bot.service.live.public_boards import BOARD_JOB
from bot.service.party.jobs import PARTY_BOARD_JOB
from bot.service.party.moves import PartyMoves
from db.core.records import PAGES, Job, WaysIn
from db.jobs.clocks import CLOCK_JOB, RunningClock, count_alarms, extend_clocks, running_clocks, soonest_clock
from db.jobs.queue import cancel_job
from db.play.tables import PARTY

BOARDS_REDRAWN_PER_S = 10  # Well inside Discord's 50 requests a second.
GAIN_WORTH_SHOWING = 0.2  # Of a turn.
LEFT_AFTER_A_REWIND_S = 60


class MatchClocks:
    def __init__(self, store: Store, timekeeper: Timekeeper, holds: Holds, parties: PartyMoves) -> None:
        self._store, self._timekeeper, self._holds, self._parties = store, timekeeper, holds, parties
        store.events.subscribe(self._set_alarms)
        store.scheduler.handle(CLOCK_JOB, self._run_alarm, needs_way_in=True)
        timekeeper.protect(self)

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

    def _set_alarms(self, event: Event) -> Iterator[SideEffect]:
        if not isinstance(event, Changed | PartyChanged):
            return
        game = event.match if isinstance(event, Changed) else event.party
        if game.clock is None:
            return
        alarms, old = _alarms(game), _alarms(event.before) if event.before else []
        if alarms == old:
            return
        yield from (partial(cancel_job, kind=CLOCK_JOB, key=alarm.key) for alarm in old[len(alarms) :])
        yield from alarms
        if alarms:
            self._timekeeper.plan_heartbeat_by(heartbeat_before(alarms[0].due_at, event.at))

    async def _run_alarm(self, job: Job) -> int | None:
        match, now = await self._store.load_any(job.game_id or 0), self._store.now()
        if match is None or (due_at := _due_at(match)) is None:
            return None
        if now < due_at:
            return due_at
        if job.key != str(match.id):
            return None  # This way in is up. The first alarm does the rest.
        if len(_alarms(match)) > 1 and await count_alarms(self._store.database, match.id) > 1:
            return now + (1 if now < due_at + TICK_S else TICK_S)
        if held_until := await self._holds.held_until(match):
            return held_until
        if isinstance(match, HostedParty):
            ring = partial(rounds.on_the_clock, now=self._store.now())
            return rounds.due_at(await self._parties.apply_until_stored(match.id, ring))
        await self._store.revise(match.id, lambda latest: duel.on_the_clock(latest, self._store.now()))
        match = await self._store.load(match.id)
        return duel.due_at(match) if match else None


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
    due_at = now + place_in_queue // BOARDS_REDRAWN_PER_S
    return Job(
        PARTY_BOARD_JOB if clock.opponent == PARTY else BOARD_JOB,
        str(clock.game_id),
        due_at,
        clock.guild_id,
        game_id=clock.game_id,
    )


def _due_at(game: HostedGame) -> int | None:
    return rounds.due_at(game) if isinstance(game, HostedParty) else duel.due_at(game)


def _alarms(match: HostedGame) -> list[Job]:
    """None can ring while its way in is down."""
    if (due_at := _due_at(match)) is None:
        return []
    if isinstance(match, HostedParty):
        ways = dict.fromkeys(PAGES if seat in match.invited else match.guild_id for seat in match.people)
    else:
        ways = dict.fromkeys(_way_in(match, seat) for seat in sorted(match.awaited))
    return [
        Job(CLOCK_JOB, f"{match.id}:{number}" if number else str(match.id), due_at, way, game_id=match.id)
        for number, way in enumerate(ways)
    ]


def _way_in(match: HostedMatch, seat: SeatNumber) -> int | None:
    """The pages, or the server whose shard the player moves on."""
    person = match.seats[seat].person or match.seats[0].person  # Whoever asked stands in for an open seat.
    channel = match.presences[seat].channel
    if (person and person.kind is not PlayerKind.DISCORD) or (channel and channel.id == NO_CHANNEL):
        return PAGES
    if channel is None and Visibility.AUDIENCE not in match.visibility:  # A challenge that was made on the page.
        return PAGES
    return channel.guild_id if channel else match.guild_id
