"""A champion's role. What is stored says who should hold it, and jobs make Discord agree."""

import secrets
from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.service.tournaments.jobs import role_job
from db.core.records import Job
from db.jobs.queue import store_jobs
from db.tournaments import roles
from db.tournaments.tournaments import Row


async def pass_role_on(guild_id: int, role_id: int, champion_id: int, now: int, connection: AsyncConnection) -> None:
    await roles.store_holder(connection, guild_id, role_id, champion_id)
    former = await roles.take_role_from_others(connection, role_id, champion_id)
    await _store(connection, [role_job(guild_id, role_id, champion_id, now, give=True), *_taking_back(former, now)])


async def give_up_roles(player_id: int, now: int, connection: AsyncConnection) -> None:
    """Once they are forgotten, nobody would know to take a role from them."""
    await _store(connection, _taking_back(await roles.take_roles_of(connection, player_id), now))


def _taking_back(holders: Sequence[Row], now: int) -> list[Job]:
    return [role_job(each["guild_id"], each["role_id"], each["player_id"], now, give=False) for each in holders]


async def _store(connection: AsyncConnection, jobs: Sequence[Job]) -> None:
    """Another job of the same transaction wakes the scheduler for them."""
    await store_jobs(connection, [job._replace(serial=secrets.randbits(62)) for job in jobs])
