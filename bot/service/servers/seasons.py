"""Seasons that turn by themselves, on the first of each month in the server's time zone."""

from contextlib import suppress

from bot.game.parsing.zone_text import zone_named
from bot.game.tournaments.repeating import month_starts
from bot.service.core.store import Store
from bot.service.servers.settings import ServerSettings
from db.core.errors import Conflict
from db.core.records import Job
from db.standings.seasons import latest_season, start_season

SEASON_JOB = "season"


def season_jobs(guild_id: int, before: ServerSettings, after: ServerSettings, now: int) -> list[Job]:
    """One that is no longer wanted ends itself."""
    if not after.monthly_seasons or (before.monthly_seasons and before.timezone == after.timezone):
        return []
    return [Job(SEASON_JOB, str(guild_id), month_starts(zone_named(after.timezone), now)[1], payload={"since": now})]


async def turn_season(store: Store, job: Job) -> int | None:
    guild_id, now = int(job.key), store.now()
    if not (settings := await store.servers.reload(guild_id)).monthly_seasons:
        return None
    this_month, next_month = month_starts(zone_named(settings.timezone), now)
    with suppress(Conflict):  # An admin, or another process, has just done it.
        async with store.database.write() as connection:
            number, began_at = await latest_season(connection, guild_id)
            if max(began_at, job.payload["since"]) < this_month:
                await start_season(connection, guild_id, number + 1, now)
    return next_month
