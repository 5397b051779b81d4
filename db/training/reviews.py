"""Stored reviews. Each belongs to one seat of a game, and goes when the game does."""

from collections.abc import Collection
from contextlib import suppress

import sqlalchemy as sa

from db.core.engine import Database, upsert
from db.core.errors import Conflict
from db.training.tables import reviews


async def read_details(database: Database, game_id: int, seat: int) -> str | None:
    query = sa.select(reviews.c.details).where(reviews.c.game_id == game_id, reviews.c.seat == seat)
    async with database.read() as connection:
        details: str | None = await connection.scalar(query)
    return details


async def read_summaries(database: Database, game_ids: Collection[int]) -> dict[tuple[int, int], str]:
    """By game and seat."""
    query = sa.select(reviews.c.game_id, reviews.c.seat, reviews.c.summary).where(reviews.c.game_id.in_(game_ids))
    async with database.read() as connection:
        return {(row.game_id, row.seat): row.summary for row in await connection.execute(query)}


async def offer_review(database: Database, game_id: int, seat: int, summary: str, details: str) -> None:
    """The first offer stands."""
    with suppress(Conflict):  # The game was erased while it was being reviewed.
        async with database.write() as connection:
            insert = upsert(connection.dialect.name, reviews).on_conflict_do_nothing()
            await connection.execute(insert, {"game_id": game_id, "seat": seat, "summary": summary, "details": details})
