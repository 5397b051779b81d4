"""Adds finished games to running totals, so that no standing ever has to count games."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.standings.records import ALL_TIME, ANYONE, EVERYWHERE, HOST, LIFETIME, Result
from db.standings.tables import seasons, standard_standings, standings

SUMS = ("wins", "practice_wins", "losses", "guesses", "hits", "winning_guesses")


class Addition(NamedTuple):
    """A result, and what the service has decided about it."""

    result: Result
    season: int | None  # None keeps it out of the server's rankings.
    standard: bool
    extends_streak: bool  # Otherwise it ends the streak.
    again: bool = False  # It has been counted in another server.
    day_on_the_host: str | None = None  # The period of a daily, for the host's own table.


async def current_seasons(connection: AsyncConnection, guild_ids: set[int]) -> dict[int, int]:
    latest = sa.select(seasons.c.guild_id, sa.func.max(seasons.c.number)).where(seasons.c.guild_id.in_(guild_ids))
    rows = await connection.execute(latest.group_by(seasons.c.guild_id))
    return dict.fromkeys(guild_ids, 1) | dict(rows.all())


async def add_to_totals(connection: AsyncConnection, additions: Sequence[Addition]) -> None:
    rows, standard_rows = [], []
    for addition in sorted(additions, key=lambda addition: addition.result.player_id):  # The order of locking.
        for row in _totals_touched(addition):
            rows.append(row)
            if addition.standard and row["season"] != LIFETIME:
                standard_rows.append({column.name: row[column.name] for column in standard_standings.c})
    for table, added in ((standings, rows), (standard_standings, standard_rows)):
        if added:
            await connection.execute(_adding_to(table, connection.dialect.name), added)


async def take_from_totals(connection: AsyncConnection, addition: Addition) -> None:
    """Undoes `add_to_totals`, but for a best score and for a streak that the game ended."""
    for row in _totals_touched(addition):
        for table in (standings, standard_standings) if addition.standard else (standings,):
            own = [column == row[column.name] for column in table.primary_key]
            sums = [name for name in SUMS if name in table.c]
            less: dict[str, Any] = {name: table.c[name] - row[name] for name in sums}
            if table is standings and addition.extends_streak:
                less["streak"] = sa.case((table.c.streak > 0, table.c.streak - 1), else_=0)
            holds_it = [table.c[name] >= row[name] for name in sums]  # An admin may have reset the player since.
            await connection.execute(table.update().where(*own, *holds_it).values(less))
            is_empty = table.c.wins + table.c.practice_wins + table.c.losses == 0
            await connection.execute(table.delete().where(*own, is_empty))


def _totals_touched(addition: Addition) -> Iterator[dict[str, Any]]:
    result = addition.result
    scopes = [] if addition.again else [(EVERYWHERE, LIFETIME, ALL_TIME)]
    if result.guild_id:
        scopes.append((result.guild_id, LIFETIME, ALL_TIME))
    if result.guild_id and addition.season:
        scopes += [(result.guild_id, addition.season, period) for period in (ALL_TIME, *result.periods)]
    if addition.day_on_the_host:
        scopes.append((HOST, 1, addition.day_on_the_host))
    for guild_id, season, period in scopes:
        counts = result.won and (season == LIFETIME or not result.is_practice)  # A player's own record has every win.
        for opponent in (ANYONE, result.opponent):
            yield {
                "guild_id": guild_id,
                "season": season,
                "period": period,
                "opponent": opponent,
                "player_id": result.player_id,
                "wins": int(counts),
                "practice_wins": int(result.won and not counts),
                "losses": int(not result.won),
                "guesses": result.guesses,
                "hits": result.hits,
                "winning_guesses": result.guesses if counts else 0,
                "streak": int(addition.extends_streak),
                "won_at": result.at if result.won else 0,
                "best": result.guesses if result.sets_record else None,
                "best_at": result.at,
            }


@cache
def _adding_to(table: sa.Table, dialect: str) -> sa.Executable:
    insert = upsert(dialect, table)
    old, new = table.c, insert.excluded
    merged: dict[str, Any] = {name: old[name] + new[name] for name in SUMS if name in old}
    merged["won_at"] = sa.case((new.wins + new.practice_wins > 0, new.won_at), else_=old.won_at)
    if table is standings:
        is_record = sa.or_(old.best.is_(None), new.best < old.best)
        merged["streak"] = sa.case((new.streak > 0, old.streak + 1), else_=0)
        merged["best"] = sa.case((is_record, new.best), else_=old.best)
        merged["best_at"] = sa.case((is_record, new.best_at), else_=old.best_at)
    return insert.on_conflict_do_update(index_elements=table.primary_key.columns, set_=merged)
