"""Daily boards, and who has tried them."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.play.tables import games, seats
from db.standings.tables import dailies, standings


async def read_daily(database: Database, day: int) -> tuple[str, int] | None:
    """Its layout and its par."""
    async with database.read() as connection:
        row = (await connection.execute(sa.select(dailies.c.layout, dailies.c.par).where(dailies.c.day == day))).first()
    return (row.layout, row.par) if row else None


async def offer_daily(database: Database, day: int, layout: str, par: int) -> None:
    """The first offer for a day stands."""
    async with database.write() as connection:
        insert = upsert(connection.dialect.name, dailies).values(day=day, layout=layout, par=par)
        await connection.execute(insert.on_conflict_do_nothing())


async def game_of_the_day(database: Database, player_id: int, day: int) -> int | None:
    query = sa.select(seats.c.game_id).where(seats.c.player_id == player_id, seats.c.day == day)
    async with database.read() as connection:
        game_id: int | None = await connection.scalar(query)
    return game_id


async def read_solves(connection: AsyncConnection, player_id: int) -> dict[int, int]:
    """When the player solved each day's board."""
    query = sa.select(seats.c.day, seats.c.ended_at).select_from(seats.join(games))
    query = query.where(seats.c.player_id == player_id, seats.c.day.is_not(None), games.c.winner == seats.c.seat)
    return dict((await connection.execute(query)).all())


async def has_result_in(connection: AsyncConnection, guild_id: int, player_id: int, period: str) -> bool:
    row = standings.c
    own = row.player_id == player_id, row.guild_id == guild_id, row.period == period, row.opponent == "daily"
    return bool(await connection.scalar(sa.select(1).where(*own).limit(1)))


async def has_tried(connection: AsyncConnection, player_id: int, day: int) -> bool:
    return bool(await connection.scalar(sa.select(1).where(seats.c.player_id == player_id, seats.c.day == day)))


async def days_in_play(database: Database, player_id: int) -> set[int]:
    """Of the puzzles that the player has begun and not ended."""
    own = seats.c.player_id == player_id, seats.c.day.is_not(None), seats.c.ended_at.is_(None)
    async with database.read() as connection:
        return set(await connection.scalars(sa.select(seats.c.day).where(*own)))
