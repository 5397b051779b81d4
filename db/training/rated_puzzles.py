"""The stock of rated puzzles. The daily board is in `db/daily/days.py`."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.training.tables import puzzle_tries, rated_puzzles


class PuzzleRow(NamedTuple):
    id: int
    position: str
    theme: str
    points: float
    deviation: float


async def add_puzzles(connection: AsyncConnection, puzzles: Sequence[PuzzleRow]) -> None:
    """One that is already stored keeps its rating."""
    insert = upsert(connection.dialect.name, rated_puzzles).on_conflict_do_nothing()
    await connection.execute(insert, [puzzle._asdict() for puzzle in sorted(puzzles)])


async def unseen_around(connection: AsyncConnection, player_id: int, points: float, each_way: int) -> list[PuzzleRow]:
    """Of the puzzles that the player was never shown, the nearest above `points` and the nearest below."""
    puzzle = rated_puzzles.c
    seen = sa.exists().where(puzzle_tries.c.player_id == player_id, puzzle_tries.c.puzzle_id == puzzle.id)
    unseen = sa.select(rated_puzzles).where(~seen).limit(each_way)
    above = await connection.execute(unseen.where(puzzle.points >= points).order_by(puzzle.points))
    below = await connection.execute(unseen.where(puzzle.points < points).order_by(puzzle.points.desc()))
    return [PuzzleRow(*row) for row in (*above, *below)]


async def lock_puzzle(connection: AsyncConnection, puzzle_id: int) -> PuzzleRow:
    """Nobody else rates it until this transaction ends."""
    query = sa.select(rated_puzzles).where(rated_puzzles.c.id == puzzle_id).with_for_update(key_share=True)
    return PuzzleRow(*(await connection.execute(query)).one())


async def store_puzzle_rating(connection: AsyncConnection, puzzle_id: int, points: float, deviation: float) -> None:
    rated = rated_puzzles.update().where(rated_puzzles.c.id == puzzle_id)
    await connection.execute(rated.values(points=points, deviation=deviation))
