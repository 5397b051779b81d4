"""Finds the games that say something about how a player shoots."""

from collections.abc import Mapping

import sqlalchemy as sa

from db.core.engine import Database
from db.play.tables import games, seats, shots


async def recent_unhinted_games(
    database: Database, player_id: int, like: Mapping[str, object], fewest_shots: int, limit: int
) -> list[tuple[int, int]]:
    """The id and the player's seat, newest first, of finished games whose columns equal those in `like`."""
    own = seats.c
    fired = sa.select(sa.func.count()).where(shots.c.game_id == own.game_id, shots.c.seat == own.seat)
    query = (
        sa.select(own.game_id, own.seat)
        .select_from(seats.join(games))
        .where(own.player_id == player_id, own.ended_at.is_not(None), ~own.hinted, games.c.status == "finished")
        .where(*(games.c[column] == value for column, value in like.items()), fired.scalar_subquery() >= fewest_shots)
        .order_by(own.ended_at.desc(), own.game_id.desc())
        .limit(limit)
    )
    async with database.report() as connection:
        return [(row.game_id, row.seat) for row in await connection.execute(query)]
