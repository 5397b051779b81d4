"""Puzzle ratings by server. A player has one rating, which stands wherever they have tried a puzzle this season."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.servers.bans import is_not_banned
from db.standings.rankings import Ranking
from db.standings.results import current_seasons
from db.standings.tables import seasons
from db.training.tables import puzzle_standings


def by_puzzle_rating(guild_id: int, season: int, active_since: int, fewest_tries: int) -> Ranking:
    row = puzzle_standings.c
    conditions = [row.guild_id == guild_id, row.season == season, row.rated_at >= active_since]
    conditions += [row.tries >= fewest_tries, is_not_banned(guild_id, row.player_id)]
    keys: list[sa.ColumnElement[int]] = [-row.points, row.rated_at, row.player_id]
    return Ranking(conditions, keys, [row.points, row.tries])


async def enter_standings(connection: AsyncConnection, guild_id: int, player_id: int, at: int) -> None:
    """`update_standings` must follow, to fill in the rating."""
    season = (await current_seasons(connection, {guild_id}))[guild_id]
    entry = {"guild_id": guild_id, "season": season, "player_id": player_id, "points": 0, "tries": 0, "rated_at": at}
    insert = upsert(connection.dialect.name, puzzle_standings).values(entry)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=puzzle_standings.primary_key.columns, set_={"rated_at": at})
    )


async def update_standings(connection: AsyncConnection, player_id: int, points: int, tries: int) -> None:
    """Past seasons keep the rating that they ended with."""
    row = puzzle_standings.c
    is_past = sa.exists().where(seasons.c.guild_id == row.guild_id, seasons.c.number > row.season)
    current = puzzle_standings.update().where(row.player_id == player_id, ~is_past)
    await connection.execute(current.values(points=points, tries=tries))
