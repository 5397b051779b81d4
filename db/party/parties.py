"""Questions about parties as a whole."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.party.tables import party_attendees
from db.play.tables import HAS_SHOTS, PARTY, games, seats


async def count_parties(database: Database, player_id: int, guild_id: int | None) -> tuple[int, int]:
    """How many the player has finished and won: in one server, or without `guild_id` everywhere."""
    query = sa.select(sa.func.count(), sa.func.count().filter(seats.c.rank == 1)).select_from(seats.join(games))
    query = query.where(seats.c.player_id == player_id, games.c.opponent == PARTY, games.c.status == "finished")
    ((played, won),) = await database.fetch(query.where(games.c.guild_id == guild_id) if guild_id else query, {})
    return played, won


async def delete_unless_fired_in(connection: AsyncConnection, game_id: int) -> None:
    await connection.execute(games.delete().where(games.c.id == game_id, ~HAS_SHOTS))


async def outdate_evenings(connection: AsyncConnection, player_id: int) -> None:
    """Makes every process read again the unfinished parties that know the player, with or without a seat."""
    attended = sa.select(party_attendees.c.game_id).where(party_attendees.c.player_id == player_id)
    unfinished = games.update().where(games.c.id.in_(attended), games.c.status.in_(["challenge", "live"]))
    await connection.execute(unfinished.values(version=games.c.version + 1))
