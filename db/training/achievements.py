"""What players have earned, and the facts of past games that may have earned more."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.play.tables import games, players, seats, ships, shots
from db.standings.tables import dailies
from db.training.tables import achievement_scans, achievements

WINS_AT_ONCE = 200  # The event loop waits while the caller deals with them.


class AchievementRow(NamedTuple):
    name: str
    earned_in: int | None
    earned_at: int


class WinRow(NamedTuple):
    game_id: int
    ended_at: int
    opponent: str
    hinted: bool
    guesses: int
    hits_taken: int
    ships_lost: int
    day: int | None
    par: int | None


async def award(connection: AsyncConnection, player_id: int, earned: Sequence[AchievementRow]) -> None:
    """Does nothing for an achievement that the player has, or for a player who is not stored."""
    columns = [achievements.c[name] for name in AchievementRow._fields]
    for row in earned:
        values = (sa.literal(value, column.type) for column, value in zip(columns, row, strict=True))
        if_stored = sa.select(players.c.id, *values).where(players.c.id == player_id)
        insert = upsert(connection.dialect.name, achievements).from_select(["player_id", *columns], if_stored)
        await connection.execute(insert.on_conflict_do_nothing())


async def read_achievements(connection: AsyncConnection, player_id: int) -> list[AchievementRow]:
    query = sa.select(*(achievements.c[name] for name in AchievementRow._fields))
    rows = await connection.execute(query.where(achievements.c.player_id == player_id))
    return [AchievementRow(*row) for row in rows]


async def was_scanned(connection: AsyncConnection, player_id: int) -> bool:
    return bool(await connection.scalar(sa.select(1).where(achievement_scans.c.player_id == player_id)))


async def store_scan(connection: AsyncConnection, player_id: int, earned: Sequence[AchievementRow]) -> None:
    """`earned` names the first game for each, so it overrules what a later game was awarded."""
    await connection.execute(achievement_scans.insert().values(player_id=player_id))
    overruled = achievements.c.player_id == player_id, achievements.c.name.in_([row.name for row in earned])
    await connection.execute(achievements.delete().where(*overruled))
    await award(connection, player_id, earned)


async def read_wins(connection: AsyncConnection, player_id: int, like: Mapping[str, object]) -> AsyncIterator[WinRow]:
    """The games that the player won, but not against a bot, whose columns equal the ones in `like`. Oldest first."""
    own, game = seats.c, games.c
    guesses = _count(shots.c.game_id == own.game_id, shots.c.seat == own.seat).correlate(seats)
    own_ships = ships.c.game_id == own.game_id, ships.c.seat == own.seat
    hits_taken = sa.select(sa.func.coalesce(sa.func.sum(_hits_on_ship()), 0)).where(*own_ships)
    ships_lost = _count(*own_ships, _hits_on_ship() == ships.c.length).correlate(seats, games)
    par = sa.select(dailies.c.par).where(dailies.c.day == own.day)
    query = (
        sa.select(own.game_id, own.ended_at, game.opponent, own.hinted, guesses)
        .add_columns(sa.cast(hits_taken.correlate(seats, games).scalar_subquery(), sa.Integer), ships_lost)
        .add_columns(own.day, par.scalar_subquery())
        .select_from(seats.join(games))
        .where(own.player_id == player_id, game.winner == own.seat, game.origin_kind != "ladder")
        .where(*(game[column] == value for column, value in like.items()))
        .order_by(own.ended_at, own.game_id)
    )
    async with connection.stream(query) as result:
        async for rows in result.partitions(WINS_AT_ONCE):
            for row in rows:
                yield WinRow(*row)


async def read_par(connection: AsyncConnection, day: int) -> int | None:
    par: int | None = await connection.scalar(sa.select(dailies.c.par).where(dailies.c.day == day))
    return par


def _count(*conditions: sa.ColumnElement[bool]) -> sa.ScalarSelect[Any]:
    return sa.select(sa.func.count()).where(*conditions).scalar_subquery()


def _hits_on_ship() -> sa.ScalarSelect[Any]:
    """For the row of `ships` in the query around it."""
    ship, step = ships.c, sa.case((ships.c.vertical, games.c.cols), else_=1)
    at_its_board = shots.c.game_id == ship.game_id, shots.c.seat == 1 - ship.seat
    between_its_ends = shots.c.cell.between(ship.cell, ship.cell + (ship.length - 1) * step)
    return _count(*at_its_board, between_its_ends, (shots.c.cell - ship.cell) % step == 0).correlate(ships, games)
