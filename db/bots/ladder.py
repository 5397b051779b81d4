"""A bot's boards, and the totals of each of its versions."""

from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.bots.accounts import BOTS, IS_ALLOWED, bot_from
from db.bots.records import BoardResult, RunRow, StoredBot
from db.bots.tables import bots, ladder_boards, ladder_runs
from db.core.engine import Database
from db.core.prepared import Prepared
from db.lobby.tables import recorded_duels
from db.play.tables import games, seats

_board, _run = ladder_boards.c, ladder_runs.c
_BOT = sa.bindparam("bot_id", type_=sa.BigInteger)
_WITH_VERSIONS = sa.select(games.c.id, games.c.version).join_from(ladder_boards, games)
# Wrapping the column keeps the planner on the games' ids, and off the bot's thousand boards.
_VERSIONS = Prepared(
    _WITH_VERSIONS.where(_board.player_id + 0 == _BOT, _board.game_id.in_(sa.bindparam("ids", expanding=True)))
)
_INSERT_BOARD = Prepared(ladder_boards.insert())
_SCORE_BOARD = Prepared(ladder_boards.update().where(_board.game_id == sa.bindparam("key")))
_LOCK_BOT = Prepared(sa.select(bots.c.version).where(bots.c.player_id == _BOT).with_for_update())
_SUMS = Prepared(
    sa.select(
        sa.func.count().label("boards"),
        sa.func.coalesce(sa.func.sum(_board.guesses), 0).label("guesses"),
        sa.func.coalesce(sa.func.sum(_board.guesses * _board.guesses), 0).label("squares"),
    ).where(_board.player_id == _BOT, _board.version == sa.bindparam("of_version"))
)
_UPDATE_RUN = Prepared(ladder_runs.update().where(_run.player_id == _BOT, _run.version == sa.bindparam("of_version")))


async def versions_of_boards(database: Database, bot_id: int, game_ids: Collection[int]) -> dict[int, int]:
    """Of those games that are this bot's."""
    return {row.id: row.version for row in await database.fetch(_VERSIONS, {"bot_id": bot_id, "ids": list(game_ids)})}


async def latest_boards(
    database: Database, bot_id: int, limit: int, *, is_open: bool | None = None, before: int | None = None
) -> dict[int, int]:
    """Their versions by their ids, newest first."""
    query = _WITH_VERSIONS.where(_board.player_id == bot_id).order_by(_board.game_id.desc()).limit(limit)
    if is_open is not None:
        query = query.where((games.c.status == "live") == is_open)
    if before is not None:
        query = query.where(_board.game_id < before)
    return {row.id: row.version for row in await database.fetch(query, {})}


async def store_run(connection: AsyncConnection, run: RunRow) -> None:
    await connection.execute(ladder_runs.insert().values(run._asdict()))


async def store_boards(connection: AsyncConnection, bot: StoredBot, boards: Sequence[BoardResult], kept: int) -> None:
    """Makes room by deleting the bot's oldest games."""
    of_the_bot = {"player_id": bot.player.id, "version": bot.version}
    await _INSERT_BOARD.run(connection, [of_the_bot | board._asdict() for board in boards])
    if bot.boards_begun + len(boards) > kept:
        own = sa.select(_board.game_id).where(_board.player_id == bot.player.id)
        await connection.execute(games.delete().where(games.c.id.in_(own.order_by(_board.game_id.desc()).offset(kept))))
    await _add_up(connection, bot.player.id)


async def score_boards(connection: AsyncConnection, bot_id: int, guesses: Mapping[int, int]) -> None:
    """`guesses` are by game."""
    await _SCORE_BOARD.run(connection, [{"key": game_id, "guesses": each} for game_id, each in guesses.items()])
    await _add_up(connection, bot_id)


async def _add_up(connection: AsyncConnection, bot_id: int) -> None:
    """Only the present version. An earlier one keeps its totals while its boards make room."""
    for (version,) in await _LOCK_BOT.fetch(connection, {"bot_id": bot_id}):
        which = {"bot_id": bot_id, "of_version": version}
        (sums,) = await _SUMS.fetch(connection, which)
        await _UPDATE_RUN.run(connection, [which | sums._asdict()])


async def runs_of(database: Database, bot_id: int) -> list[RunRow]:
    """Newest first."""
    query = sa.select(ladder_runs).where(_run.player_id == bot_id).order_by(_run.version.desc())
    return [RunRow(*row) for row in await database.fetch(query, {})]


async def results_of_run(database: Database, run: RunRow) -> list[BoardResult]:
    """Of the boards that are still stored, oldest first."""
    query = sa.select(_board.game_id, _board.guesses).filter_by(player_id=run.player_id, version=run.version)
    return [BoardResult(*row) for row in await database.fetch(query.order_by(_board.game_id), {})]


async def sunk_boards(database: Database, run: RunRow) -> list[BoardResult]:
    """Likewise, of those that the bot played to the end."""
    query = sa.select(_board.game_id, _board.guesses).join_from(ladder_boards, games).order_by(_board.game_id)
    query = query.where(_board.player_id == run.player_id, _board.version == run.version, games.c.ending == "sunk")
    return [BoardResult(*row) for row in await database.fetch(query, {})]


async def placed_runs(database: Database, fewest_boards: int) -> list[tuple[StoredBot, RunRow]]:
    """For each bot that is not banned, its latest version with enough boards."""
    each = ladder_runs.alias()
    latest = sa.select(sa.func.max(each.c.version)).where(each.c.player_id == bots.c.player_id)
    is_placed = _run.version == latest.where(each.c.boards >= fewest_boards).scalar_subquery()
    query = BOTS.add_columns(ladder_runs).join(ladder_runs, _run.player_id == bots.c.player_id)
    async with database.report() as connection:
        rows = await connection.execute(query.where(is_placed, IS_ALLOWED).order_by(bots.c.created_at))
    return [(bot_from(row), RunRow(*row[-len(RunRow._fields) :])) for row in rows]


async def unfinished_duel(database: Database, player_id: int, bot_id: int) -> int | None:
    duel = recorded_duels.c
    query = sa.select(duel.game_id).join(seats, seats.c.game_id == duel.game_id).where(duel.owner_id == bot_id)
    rows = await database.fetch(query.where(seats.c.player_id == player_id, seats.c.ended_at.is_(None)), {})
    return rows[0].game_id if rows else None
