"""Stores moves. Several share one commit, yet each stands or falls alone."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.engine import Database
from db.errors import Conflict, StorageError
from db.players import store_names
from db.records import Change, Move
from db.results import store_results
from db.tables import boards, games, receipts, ships, shots

_BUMP_VERSIONS = (
    games.update()
    .where(games.c.id.in_(sa.bindparam("ids", expanding=True)))
    .values(version=games.c.version + 1)
    .returning(games.c.id, games.c.version)
)
_UPDATE_GAME = games.update().where(games.c.id == sa.bindparam("key"))
_UPDATE_BOARD = boards.update().where(boards.c.game_id == sa.bindparam("key"), boards.c.seat == sa.bindparam("side"))
_INSERT_SHOT = shots.insert()
_INSERT_RECEIPT = receipts.insert()


async def store_moves(database: Database, moves: Sequence[Move]) -> list[Exception | None]:
    """For each move, None once it is durable, or why it was not stored."""
    try:
        async with database.write() as connection:
            await _store(connection, moves)
    except StorageError as error:
        return [error] * len(moves)
    except Exception as error:
        if len(moves) == 1:
            return [error]
        half = len(moves) // 2
        return await store_moves(database, moves[:half]) + await store_moves(database, moves[half:])
    return [None] * len(moves)


async def _store(connection: AsyncConnection, moves: Sequence[Move]) -> None:
    async def run(statement: sa.Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            await connection.execute(statement, rows)

    changes = [change for move in moves for change in move.changes]
    old = [change for change in changes if change.version is not None]
    new = [change for change in changes if change.version is None]
    await run(
        _INSERT_RECEIPT, [{"interaction_id": m.interaction_id, "created_at": m.at} for m in moves if m.interaction_id]
    )
    await _check_versions(connection, old)
    await store_names(connection, {player: name for move in moves for player, name in move.names.items()})

    # Old games go first: one that ends frees the channel and the slot that a new one takes.
    await run(_UPDATE_GAME, [_keyed(c.game, id="key") for c in old if c.game])
    await run(_UPDATE_BOARD, [_keyed(board, game_id="key", seat="side") for c in old for board in c.boards])
    if rearranged := [change.game_id for change in old if change.ships]:
        await connection.execute(ships.delete().where(ships.c.game_id.in_(rearranged)))
    if new:
        await run(games.insert(), [change.game for change in new if change.game])
        await run(boards.insert(), [board for change in new for board in change.boards])
    await run(ships.insert(), [ship for change in changes for ship in change.ships])
    await run(_INSERT_SHOT, [shot for change in changes for shot in change.shots])
    await store_results(connection, changes)


def _keyed(row: Mapping[str, Any], **keys: str) -> dict[str, Any]:
    """Renames the key columns, so that an UPDATE finds the row by them instead of setting them."""
    return {keys.get(column, column): value for column, value in row.items()}


async def _check_versions(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    if changes:
        bumped = await connection.execute(_BUMP_VERSIONS, {"ids": [change.game_id for change in changes]})
        found = {game_id: version - 1 for game_id, version in bumped.all()}
        if any(found.pop(change.game_id, None) != change.version for change in changes):
            raise Conflict("a game has changed since it was read")
