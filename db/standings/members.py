"""Reads a whole season's standings, a batch at a time."""

from collections.abc import AsyncGenerator

import sqlalchemy as sa

from db.core.engine import Database
from db.play.tables import players
from db.standings.rankings import by_wins
from db.standings.records import ALL_TIME, ANYONE, MemberRecord
from db.standings.tables import ratings, standard_standings, standings

MEMBERS_AT_ONCE = 500  # The event loop waits while the caller deals with them.


async def read_members(
    database: Database, guild_id: int, season: int, *, standard: bool
) -> AsyncGenerator[list[MemberRecord], None]:
    """In the order of the ranking by wins."""
    ranking, totals = by_wins(guild_id, season, ALL_TIME, ANYONE, standard), standings
    if standard:
        totals = standard_standings
    on_any_board = standings.alias()  # The standard board's totals hold no best game.
    same_row = [on_any_board.c[key.name] == key for key in totals.primary_key]
    is_rated = [ratings.c[key.name] == totals.c[key.name] for key in ratings.primary_key] + [ratings.c.duels > 0]
    query = (
        sa.select(players.c.id, players.c.name, *totals.c["wins", "losses", "guesses", "hits", "practice_wins"])
        .add_columns(on_any_board.c.best, ratings.c.mu, sa.func.coalesce(ratings.c.duels, 0))
        .select_from(totals.join(players).outerjoin(on_any_board, sa.and_(*same_row)))
        .outerjoin(ratings, sa.and_(*is_rated))
        .where(*ranking.conditions)
        .order_by(*ranking.keys)
    )
    async with database.report() as connection, connection.stream(query) as result:
        async for rows in result.partitions(MEMBERS_AT_ONCE):
            yield list(map(MemberRecord._make, rows))
