"""Each player's rated puzzles: their tries, their rating, and the review's shot that they are retrying."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.core.errors import Conflict
from db.training.rated_puzzles import PuzzleRow
from db.training.tables import open_retries, puzzle_tries, rated_puzzles, solvers

_IS_OPEN = puzzle_tries.c.answered_at.is_(None)


class SolverRow(NamedTuple):
    points: float
    deviation: float
    tries: int
    solved: int
    streak: int


class TryRow(NamedTuple):
    puzzle: PuzzleRow
    cell: int | None
    change: int | None  # None while the puzzle is open.


async def read_solver(connection: AsyncConnection, player_id: int) -> SolverRow | None:
    query = sa.select(*(solvers.c[name] for name in SolverRow._fields)).where(solvers.c.player_id == player_id)
    row = (await connection.execute(query)).first()
    return SolverRow(*row) if row else None


async def store_solver(connection: AsyncConnection, player_id: int, solver: SolverRow) -> None:
    insert = upsert(connection.dialect.name, solvers).values(player_id=player_id, **solver._asdict())
    await connection.execute(insert.on_conflict_do_update(index_elements=["player_id"], set_=solver._asdict()))


async def read_try(connection: AsyncConnection, player_id: int, puzzle_id: int | None = None) -> TryRow | None:
    """Of the puzzle named, or else of the open one."""
    tried = puzzle_tries.c
    which = _IS_OPEN if puzzle_id is None else tried.puzzle_id == puzzle_id
    query = sa.select(tried.cell, tried.change, rated_puzzles).select_from(puzzle_tries.join(rated_puzzles))
    row = (await connection.execute(query.where(tried.player_id == player_id, which))).first()
    return TryRow(PuzzleRow(*row[2:]), row.cell, row.change) if row else None


async def open_try(connection: AsyncConnection, player_id: int, puzzle_id: int) -> None:
    """The transaction ends in a Conflict if the player has seen this puzzle, or has another open."""
    await connection.execute(puzzle_tries.insert().values(player_id=player_id, puzzle_id=puzzle_id))


async def close_try(
    connection: AsyncConnection, player_id: int, puzzle_id: int, cell: int | None, change: int, at: int
) -> None:
    own = puzzle_tries.c.player_id == player_id, puzzle_tries.c.puzzle_id == puzzle_id
    close = puzzle_tries.update().where(*own, _IS_OPEN).values(answered_at=at, cell=cell, change=change)
    if not (await connection.execute(close)).rowcount:
        raise Conflict("the puzzle has been answered since it was read")


async def read_open_retry(connection: AsyncConnection, player_id: int) -> tuple[int, int] | None:
    """The game, and which of its costliest shots."""
    query = sa.select(open_retries).where(open_retries.c.player_id == player_id)
    row = (await connection.execute(query)).first()
    return (row.game_id, row.number) if row else None


async def store_open_retry(connection: AsyncConnection, player_id: int, game_id: int, number: int) -> None:
    retry = {"game_id": game_id, "number": number}
    insert = upsert(connection.dialect.name, open_retries).values(player_id=player_id, **retry)
    await connection.execute(insert.on_conflict_do_update(index_elements=["player_id"], set_=retry))


async def close_retry(connection: AsyncConnection, player_id: int) -> None:
    await connection.execute(open_retries.delete().where(open_retries.c.player_id == player_id))
