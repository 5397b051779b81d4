"""Finds the fleet that a player used last."""

from collections.abc import Mapping
from typing import cast

import sqlalchemy as sa

from db.core.engine import Database
from db.play.records import ShipRow
from db.play.tables import PARTY, games, seats, ships

GAMES_SEARCHED = 200


async def last_fleet(database: Database, player_id: int, like: Mapping[str, object]) -> list[ShipRow]:
    """Among past games whose columns equal those in `like`: the latest that they arranged, or else played."""
    recent = (
        sa.select(seats)
        .where(seats.c.player_id == player_id, seats.c.ended_at.is_not(None))
        .order_by(seats.c.ended_at.desc())
        .limit(GAMES_SEARCHED)
        .subquery()
    )
    has_fleet = sa.exists().where(ships.c.game_id == recent.c.game_id, ships.c.seat == recent.c.seat)
    chosen = (
        sa.select(recent.c.game_id, recent.c.seat)
        .join(games, games.c.id == recent.c.game_id)
        .where(has_fleet, games.c.opponent != PARTY, sa.or_(recent.c.arranged, games.c.status == "finished"))
        .where(*(games.c[column] == value for column, value in like.items()))
        .order_by(recent.c.arranged.desc(), recent.c.ended_at.desc(), recent.c.game_id.desc())
        .limit(1)
        .subquery()
    )
    query = (
        sa.select(ships)
        .join(chosen, sa.and_(ships.c.game_id == chosen.c.game_id, ships.c.seat == chosen.c.seat))
        .order_by(ships.c.number)
    )
    async with database.read() as connection:
        return [cast(ShipRow, dict(row)) for row in (await connection.execute(query)).mappings()]
