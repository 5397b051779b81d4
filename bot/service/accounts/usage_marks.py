"""Limits that last a day, and so must hold against a player who is forgotten and comes straight back.

What they used up is kept as a usage mark: a keyed hash, deleted when the UTC day ends.
"""

from collections.abc import Iterator
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.service.core.digests import digester
from bot.service.core.events import SideEffect
from bot.service.core.match_events import Event, PlayerForgotten
from bot.service.core.periods import DAY_S
from bot.service.core.store import Store
from db.accounts.usage_marks import add_usage_mark, delete_expired_marks, times_marked
from db.core.engine import Database
from db.core.records import Job
from db.daily.days import has_tried
from db.standings.ratings import rated_rivals

EXPIRE_MARKS_JOB = "expire traces"


def leave_usage_marks(event: Event) -> Iterator[SideEffect]:
    if isinstance(event, PlayerForgotten):
        day = event.at // DAY_S
        yield partial(_mark_the_day, event.player_id, day)
        yield expiry_at((day + 1) * DAY_S)


def expiry_at(at: int) -> Job:
    return Job(EXPIRE_MARKS_JOB, str(at), at)


async def expire_usage_marks(store: Store, _: Job) -> None:
    await delete_expired_marks(store.database, store.now())


async def tried_before_being_forgotten(database: Database, player_id: int, day: int) -> bool:
    async with database.read() as connection:
        digest = await digester(connection)
        return await times_marked(connection, digest(*_daily_try(player_id, day))) > 0


async def rated_before_being_forgotten(connection: AsyncConnection, one_id: int, other_id: int, day: int) -> int:
    """The pair's rated duels that day which no longer name both of them."""
    digest = await digester(connection)
    return await times_marked(connection, digest(*_rated_duel(one_id, other_id, day)))


async def _mark_the_day(player_id: int, day: int, connection: AsyncConnection) -> None:
    rivals = await rated_rivals(connection, player_id, day * DAY_S)
    used_up = [_rated_duel(player_id, rival_id, day) for rival_id in rivals]
    if await has_tried(connection, player_id, day):
        used_up.append(_daily_try(player_id, day))
    if used_up:
        digest = await digester(connection, writing=True)
        for facts in used_up:
            await add_usage_mark(connection, digest(*facts), (day + 1) * DAY_S)


def _daily_try(player_id: int, day: int) -> tuple[object, ...]:
    return "daily", player_id, day


def _rated_duel(one_id: int, other_id: int, day: int) -> tuple[object, ...]:
    return "rated", *sorted((one_id, other_id)), day
