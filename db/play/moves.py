"""Stores moves. Several share one commit, yet each stands or falls alone."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.accounts.players import store_players
from db.core.engine import Database, replacing
from db.core.errors import Conflict, StorageError
from db.core.prepared import Prepared
from db.jobs.queue import store_jobs
from db.jobs.tables import receipts
from db.live.news import tell_other_processes
from db.party.tables import party_attendees, party_shots
from db.play.records import Change, Move
from db.play.tables import games, seats, ships, shots

_BUMP_VERSIONS = Prepared(
    games.update()
    .where(games.c.id.in_(sa.bindparam("ids", expanding=True)))
    .values(version=games.c.version + 1)
    .returning(games.c.id, games.c.version)
)
_UPDATE_GAME = Prepared(games.update().where(games.c.id == sa.bindparam("key")))
_UPDATE_SEAT = Prepared(
    seats.update().where(seats.c.game_id == sa.bindparam("key"), seats.c.seat == sa.bindparam("side"))
)
_INSERT_GAME = Prepared(games.insert())
_INSERT_SEAT = Prepared(seats.insert())
_INSERT_SHIP = Prepared(ships.insert())
_INSERT_SHOT = Prepared(shots.insert())
_INSERT_PARTY_SHOT = Prepared(party_shots.insert())
_STORE_ATTENDEE = Prepared(partial(replacing, table=party_attendees))
_INSERT_RECEIPT = Prepared(receipts.insert())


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
    changes = [change for move in moves for change in move.changes]
    await _store_receipts(connection, moves)
    await store_players(connection, [player for move in moves for player in move.players])
    # Old games go first: one that ends frees the channel and the slot that a new one takes.
    await _update_games(connection, [change for change in changes if change.version is not None])
    await _insert_games(connection, [change for change in changes if change.version is None])
    await _insert_ships_and_shots(connection, changes)
    await _STORE_ATTENDEE.run(connection, [attendee for change in changes for attendee in change.attendees])
    await _store_side_effects(connection, moves)
    await tell_other_processes(connection, [news for move in moves for news in move.news])


async def _store_receipts(connection: AsyncConnection, moves: Sequence[Move]) -> None:
    rows = [{"interaction_id": move.interaction_id, "created_at": move.at} for move in moves if move.interaction_id]
    await _INSERT_RECEIPT.run(connection, rows)


async def _update_games(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    await _check_versions(connection, changes)
    await _UPDATE_GAME.run(connection, [_keyed(change.game, id="key") for change in changes if change.game])
    if reseated := [change for change in changes if change.reseats]:
        await connection.execute(seats.delete().where(seats.c.game_id.in_([change.game_id for change in reseated])))
        await _INSERT_SEAT.run(connection, [seat for change in reseated for seat in change.seats])
    seat_rows = [board for change in changes if not change.reseats for board in change.seats]
    await _UPDATE_SEAT.run(connection, [_keyed(board, game_id="key", seat="side") for board in seat_rows])
    if rearranged := [change.game_id for change in changes if change.ships]:
        await connection.execute(ships.delete().where(ships.c.game_id.in_(rearranged)))


async def _insert_games(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    await _INSERT_GAME.run(connection, [change.game for change in changes if change.game])
    await _INSERT_SEAT.run(connection, [board for change in changes for board in change.seats])


async def _insert_ships_and_shots(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    await _INSERT_SHIP.run(connection, [ship for change in changes for ship in change.ships])
    await _INSERT_SHOT.run(connection, [shot for change in changes for shot in change.shots])
    await _INSERT_PARTY_SHOT.run(connection, [shot for change in changes for shot in change.party_shots])


async def _store_side_effects(connection: AsyncConnection, moves: Sequence[Move]) -> None:
    for move in moves:
        for write in move.writes:
            await write(connection)
    await store_jobs(connection, [job for move in moves for job in move.jobs])


def _keyed(row: Mapping[str, Any], **keys: str) -> dict[str, Any]:
    """Renames the key columns, so that an UPDATE finds the row by them instead of setting them."""
    return {keys.get(column, column): value for column, value in row.items()}


async def _check_versions(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    if changes:
        bumped = await _BUMP_VERSIONS.fetch(connection, {"ids": [change.game_id for change in changes]})
        found = {game_id: version - 1 for game_id, version in bumped}
        if any(found.pop(change.game_id, None) != change.version for change in changes):
            raise Conflict("a game has changed since it was read")
