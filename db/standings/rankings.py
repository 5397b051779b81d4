"""Reads rankings and personal records from the running totals."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.play.tables import players
from db.servers.bans import is_not_banned
from db.standings.records import ALL_TIME, EVERYWHERE, LIFETIME, Page, Ranked, Totals
from db.standings.results import current_seasons
from db.standings.tables import ratings, standard_standings, standings


class Ranking(NamedTuple):
    """Who takes part, and their order: by each key in turn, lowest first. The last key is the player's id."""

    conditions: list[sa.ColumnElement[bool]]
    keys: list[sa.ColumnElement[Any]]
    columns: list[sa.ColumnElement[Any]]


_TOTALS: list[sa.ColumnElement[Any]] = [
    standings.c[name]
    for name in ("wins", "losses", "guesses", "hits", "winning_guesses", "streak", "best", "practice_wins")
]


def by_wins(guild_id: int, season: int, period: str, opponent: str, standard: bool = False) -> Ranking:
    table = standard_standings if standard else standings
    row, totals = table.c, [table.c[total.name] for total in _TOTALS if total.name in table.c]
    order = [-row.wins, -row.practice_wins, row.losses, row.won_at, row.player_id]
    return Ranking(_scope(guild_id, season, period, opponent, table), order, list(totals))


def by_best_game(guild_id: int, season: int, period: str, opponent: str) -> Ranking:
    row = standings.c
    conditions = [*_scope(guild_id, season, period, opponent), row.best.is_not(None)]
    return Ranking(conditions, [row.best, row.best_at, row.player_id], _TOTALS)


def by_wins_then_guesses(guild_id: int, season: int, period: str, opponent: str) -> Ranking:
    row = standings.c
    conditions = [*_scope(guild_id, season, period, opponent), row.wins > 0]
    return Ranking(conditions, [-row.wins, row.winning_guesses, row.won_at, row.player_id], _TOTALS)


def by_rating(guild_id: int, season: int, active_since: int) -> Ranking:
    """Those that are sure come first."""
    row = ratings.c
    conditions = [row.guild_id == guild_id, row.season == season, row.duels > 0, row.rated_at >= active_since]
    conditions.append(is_not_banned(guild_id, row.player_id))
    keys = [sa.case((row.sure, 0), else_=1), -row.mu, row.rated_at, row.player_id]
    return Ranking(conditions, keys, [row.mu, row.sure, row.duels])


async def current_season(database: Database, guild_id: int) -> int:
    async with database.read() as connection:
        return (await current_seasons(connection, {guild_id}))[guild_id]


async def read_page(database: Database, ranking: Ranking, number: int, size: int, player_id: int | None) -> Page:
    """Page `number`, counted from 1, or the last one if there are fewer."""
    async with database.report() as connection:
        count = (await connection.execute(sa.select(sa.func.count()).where(*ranking.conditions))).scalar_one()
        number = max(1, min(number, -(-count // size)))
        rows = await _ranked(connection, ranking, (number - 1) * size, size)
        own = next((row for row in rows if row.player_id == player_id), None)
        if own is None and player_id is not None:
            own = await _place(connection, ranking, player_id)
        return Page(rows, number, count, own)


async def read_place(database: Database, ranking: Ranking, player_id: int) -> Ranked | None:
    async with database.report() as connection:
        return await _place(connection, ranking, player_id)


async def read_lifetime(database: Database, guild_id: int | None, player_id: int) -> dict[str, Totals]:
    """By opponent, over all seasons: in one server, or without `guild_id` everywhere."""
    row = standings.c
    scope = row.guild_id == (guild_id or EVERYWHERE), row.season == LIFETIME, row.period == ALL_TIME
    async with database.read() as connection:
        rows = await connection.execute(sa.select(row.opponent, *_TOTALS).where(row.player_id == player_id, *scope))
    return {opponent: Totals(*totals) for opponent, *totals in rows}


def _scope(
    guild_id: int, season: int, period: str, opponent: str, table: sa.Table = standings
) -> list[sa.ColumnElement[bool]]:
    row = table.c
    scope = row.guild_id == guild_id, row.season == season, row.period == period, row.opponent == opponent
    return [*scope, is_not_banned(guild_id, row.player_id)]


def _select(ranking: Ranking) -> sa.Select[*tuple[Any, ...]]:
    keys = [key.label(f"key_{index}") for index, key in enumerate(ranking.keys)]
    return sa.select(*keys, *ranking.columns).where(*ranking.conditions)


def _with_names(ranking: Ranking, query: sa.Select[*tuple[Any, ...]]) -> sa.Select[*tuple[Any, ...]]:
    chosen = query.subquery()
    keys = list(chosen.c)[: len(ranking.keys)]

    def of_player(column: str) -> sa.Label[Any]:
        """A join doubles the time of SQLite's sort."""
        return sa.select(players.c[column]).where(players.c.id == keys[-1]).scalar_subquery().label(column)

    return sa.select(of_player("name"), chosen, of_player("handle"), of_player("shows_name")).order_by(*keys)


def _entry(ranking: Ranking, place: int, row: sa.Row[*tuple[Any, ...]]) -> Ranked:
    totals = {column.name: row._mapping[column.name] for column in ranking.columns}
    return Ranked(place, row[len(ranking.keys)], row.name, Totals(**totals), row.handle, row.shows_name)


async def _ranked(connection: AsyncConnection, ranking: Ranking, skip: int, limit: int | None) -> list[Ranked]:
    query = _with_names(ranking, _select(ranking).order_by(*ranking.keys).offset(skip).limit(limit))
    return [_entry(ranking, place, row) for place, row in enumerate(await connection.execute(query), skip + 1)]


async def _place(connection: AsyncConnection, ranking: Ranking, player_id: int) -> Ranked | None:
    query = _with_names(ranking, _select(ranking).where(ranking.keys[-1] == player_id))
    if (row := (await connection.execute(query)).first()) is None:
        return None
    own_keys = (sa.literal(value, key.type) for key, value in zip(ranking.keys, row[1:], strict=False))
    is_ahead = sa.tuple_(*ranking.keys) < sa.tuple_(*own_keys)
    ahead = await connection.scalar(sa.select(sa.func.count()).where(*ranking.conditions, is_ahead))
    return _entry(ranking, (ahead or 0) + 1, row)
