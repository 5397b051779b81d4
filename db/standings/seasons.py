"""A server's seasons, and what its admins do to them."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.standings.ratings import rated_in_this_season
from db.standings.results import current_seasons
from db.standings.tables import rating_changes, ratings, seasons, standard_standings, standings
from db.training.tables import puzzle_standings


async def start_season(connection: AsyncConnection, guild_id: int, number: int, at: int) -> None:
    await connection.execute(seasons.insert().values(guild_id=guild_id, number=number, started_at=at))


async def remove_from_season(connection: AsyncConnection, guild_id: int, player_id: int) -> bool:
    """False if the player had no standing in the current season."""
    season, removed = (await current_seasons(connection, {guild_id}))[guild_id], 0
    for table in (standings, standard_standings, ratings, puzzle_standings):
        own = table.c.guild_id == guild_id, table.c.season == season, table.c.player_id == player_id
        removed += (await connection.execute(table.delete().where(*own))).rowcount
    # A later ban must not take these from a rating that has begun afresh.
    changes = rating_changes.c.game_id.in_(await rated_in_this_season(connection, guild_id, player_id))
    await connection.execute(rating_changes.delete().where(changes, rating_changes.c.player_id == player_id))
    return removed > 0


async def season_before(database: Database, guild_id: int, at: int) -> int:
    """The season that was running just before `at`."""
    latest = sa.select(sa.func.max(seasons.c.number)).where(seasons.c.guild_id == guild_id, seasons.c.started_at < at)
    async with database.read() as connection:
        return await connection.scalar(latest) or 1


async def latest_season(connection: AsyncConnection, guild_id: int) -> tuple[int, int]:
    """Its number, and when it began."""
    query = sa.select(seasons.c.number, seasons.c.started_at).filter_by(guild_id=guild_id)
    row = (await connection.execute(query.order_by(seasons.c.number.desc()).limit(1))).first()
    return (row.number, row.started_at) if row else (1, 0)
