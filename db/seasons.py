"""What a server's admins do to its standings."""

from sqlalchemy.ext.asyncio import AsyncConnection

from db.results import current_seasons
from db.tables import ratings, seasons, standings


async def start_season(connection: AsyncConnection, guild_id: int, number: int, at: int) -> None:
    await connection.execute(seasons.insert().values(guild_id=guild_id, number=number, started_at=at))


async def remove_from_season(connection: AsyncConnection, guild_id: int, player_id: int) -> bool:
    """False if the player had no standing in the current season."""
    season, removed = (await current_seasons(connection, {guild_id}))[guild_id], 0
    for table in (standings, ratings):
        own = table.c.guild_id == guild_id, table.c.season == season, table.c.player_id == player_id
        removed += (await connection.execute(table.delete().where(*own))).rowcount
    return removed > 0
