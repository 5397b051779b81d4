"""Moves tournaments' starts and deadlines after an outage."""

from collections.abc import Callable, Iterator

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match.kinds import RACE
from bot.game.tournaments.delays import after_outage, after_rewind
from bot.game.tournaments.tournament import Stage, Tournament
from bot.service.core.match_events import Event, Started
from bot.service.core.store import Store
from bot.service.jobs.timekeeper import Timekeeper, heartbeat_before
from bot.service.tournaments.jobs import ADVANCE_JOB, announcement_job, rescheduling, starts_later
from bot.service.tournaments.rows import changing_columns, tournament_from
from db.core.records import Job, WaysIn
from db.tournaments.tournaments import lock_tournament, tournaments_with_job, update_tournament

LONGEST_SILENCE_S = 600  # While a race runs. A crash adds at most this much to it, beyond the time that was lost.


class TournamentDeadlines:
    def __init__(self, store: Store, timekeeper: Timekeeper) -> None:
        self._store, self._timekeeper = store, timekeeper

    async def next_heartbeat(self, way: WaysIn, now: int) -> int | None:
        async with self._store.database.read() as connection:
            waiting = await _waiting_on(connection, way)
        ends = [each.due_at for each in waiting if each.stage is Stage.RUNNING and each.due_at]
        return min(heartbeat_before(min(ends), now), now + LONGEST_SILENCE_S) if ends else None

    async def give_back(self, connection: AsyncConnection, way: WaysIn, down_since: int, now: int) -> list[Job]:
        return await _change(connection, way, lambda tournament: after_outage(tournament, down_since, now), now)

    async def rewind(self, connection: AsyncConnection, way: WaysIn, by_s: int, now: int) -> list[Job]:
        return await _change(connection, way, lambda tournament: after_rewind(tournament, by_s), now)

    def watch_once_played(self, event: Event) -> Iterator[Job]:
        if isinstance(event, Started) and event.match.kind is RACE:
            self._timekeeper.plan_heartbeat_by(heartbeat_before(event.at, event.at))
        return iter(())


async def _waiting_on(connection: AsyncConnection, way: WaysIn) -> list[Tournament]:
    return [tournament_from(row) for row in await tournaments_with_job(connection, ADVANCE_JOB, way)]


async def _change(
    connection: AsyncConnection, way: WaysIn, rule: Callable[[Tournament], Tournament], now: int
) -> list[Job]:
    jobs = []
    for seen in await _waiting_on(connection, way):
        if rule(seen) is seen or (row := await lock_tournament(connection, seen.id)) is None:
            continue
        after = rule(tournament_from(row))
        await update_tournament(connection, after.id, after.version, changing_columns(after))
        jobs += rescheduling(after, now)
        if starts_later(after, now):
            jobs.append(announcement_job(after, now))
    return jobs
