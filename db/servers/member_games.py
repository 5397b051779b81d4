"""The games that one member finished in one server."""

import sqlalchemy as sa

from db.core.engine import Database
from db.play.tables import PARTY, games, seats


async def finished_in_server(
    database: Database, guild_id: int, player_id: int, page: int, size: int
) -> tuple[list[int], int, int]:
    """The ids on a page, newest first; that page's number, which is at most the last; and the number of games."""
    theirs = (
        sa.select(seats.c.game_id)
        .select_from(seats.join(games))
        .where(seats.c.player_id == player_id, games.c.guild_id == guild_id, games.c.status == "finished")
        .where(games.c.opponent != PARTY)
    )
    async with database.report() as connection:
        count = (await connection.execute(sa.select(sa.func.count()).select_from(theirs.subquery()))).scalar_one()
        page = max(1, min(page, -(-count // size)))
        newest_first = theirs.order_by(seats.c.ended_at.desc(), seats.c.game_id.desc())
        return list(await connection.scalars(newest_first.offset((page - 1) * size).limit(size))), page, count
