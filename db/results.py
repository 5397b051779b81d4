"""Adds finished games to running totals, so that no standing ever has to count games."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.engine import upsert
from db.ratings import store_rating
from db.records import Change, Result
from db.tables import seasons, standings

# Keys of the totals that span every server, season, period or opponent.
EVERYWHERE, LIFETIME, ALL_TIME, ANYONE = 0, 0, "all", "any"


async def current_seasons(connection: AsyncConnection, guild_ids: set[int]) -> dict[int, int]:
    latest = sa.select(seasons.c.guild_id, sa.func.max(seasons.c.number)).where(seasons.c.guild_id.in_(guild_ids))
    rows = await connection.execute(latest.group_by(seasons.c.guild_id))
    return dict.fromkeys(guild_ids, 1) | dict(rows.all())


async def store_results(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    results = [result for change in changes for result in change.results]
    if not results:
        return
    season_of = await current_seasons(connection, {result.guild_id for result in results if result.guild_id})
    in_lock_order = sorted(results, key=lambda result: result.player_id)
    rows = [row for result in in_lock_order for row in _totals_touched(result, season_of)]
    await connection.execute(_add_to_totals(connection.dialect.name), rows)
    for duel in (change.rated for change in changes if change.rated):
        await store_rating(connection, duel, season_of[duel.guild_id])


def _totals_touched(result: Result, season_of: dict[int, int]) -> Iterator[dict[str, Any]]:
    scopes = [(EVERYWHERE, LIFETIME, ALL_TIME)]
    if guild := result.guild_id:
        scopes += [(guild, LIFETIME, ALL_TIME), *((guild, season_of[guild], p) for p in (ALL_TIME, *result.periods))]
    for guild_id, season, period in scopes:
        for opponent in (ANYONE, result.opponent):
            yield {
                "guild_id": guild_id,
                "season": season,
                "period": period,
                "opponent": opponent,
                "player_id": result.player_id,
                "wins": int(result.won),
                "losses": int(not result.won),
                "guesses": result.guesses,
                "hits": result.hits,
                "winning_guesses": result.guesses if result.won else 0,
                "streak": int(result.won),
                "won_at": result.at if result.won else 0,
                "best": result.guesses if result.sets_record else None,
                "best_at": result.at,
            }


@cache
def _add_to_totals(dialect: str) -> sa.Executable:
    insert = upsert(dialect, standings)
    old, new = standings.c, insert.excluded
    won, better = new.wins > 0, sa.or_(old.best.is_(None), new.best < old.best)
    return insert.on_conflict_do_update(
        index_elements=standings.primary_key.columns,
        set_={name: old[name] + new[name] for name in ("wins", "losses", "guesses", "hits", "winning_guesses")}
        | {
            "streak": sa.case((won, old.streak + 1), else_=0),
            "won_at": sa.case((won, new.won_at), else_=old.won_at),
            "best": sa.case((better, new.best), else_=old.best),
            "best_at": sa.case((better, new.best_at), else_=old.best_at),
        },
    )
