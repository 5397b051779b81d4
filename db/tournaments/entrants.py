"""Who is in a tournament, and their scores. A writer locks the tournament first."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.errors import Conflict
from db.play.tables import players
from db.tournaments.tables import entrants


async def read_entrants(connection: AsyncConnection, tournament_id: int, **like: int | None) -> Sequence[sa.RowMapping]:
    """In order of joining, with their names. Each value in `like` that is given narrows them."""
    query = sa.select(entrants, players.c.name).outerjoin(players).where(entrants.c.tournament_id == tournament_id)
    query = query.where(*(entrants.c[column] == value for column, value in like.items() if value is not None))
    return (await connection.execute(query.order_by(entrants.c.id))).mappings().all()


async def read_entries(
    connection: AsyncConnection, player_id: int, tournament_ids: Sequence[int]
) -> dict[int, sa.RowMapping]:
    """One player's, by tournament."""
    query = sa.select(entrants, players.c.name).join(players).where(entrants.c.player_id == player_id)
    rows = (await connection.execute(query.where(entrants.c.tournament_id.in_(tournament_ids)))).mappings()
    return {row["tournament_id"]: row for row in rows}


async def insert_entrants(connection: AsyncConnection, tournament_id: int, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each has at least an `id` and a `player_id`."""
    shared = {"tournament_id": tournament_id, "played": 0, "sunk": 0, "guesses": 0, "last_sunk_at": 0}
    if rows:
        await connection.execute(entrants.insert(), [shared | dict(row) for row in rows])


async def update_entrants(connection: AsyncConnection, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each has its id as `key`."""
    if rows:
        await connection.execute(entrants.update().where(entrants.c.id == sa.bindparam("key")), rows)


async def count_players(connection: AsyncConnection, tournament_id: int) -> int:
    query = sa.select(sa.func.count(entrants.c.player_id))
    query = query.where(entrants.c.tournament_id == tournament_id, ~entrants.c.is_out)
    return await connection.scalar(query) or 0


async def delete_entrant(connection: AsyncConnection, entrant_id: int) -> None:
    await connection.execute(entrants.delete().where(entrants.c.id == entrant_id))


async def take_out(connection: AsyncConnection, entrant_id: int) -> None:
    await connection.execute(entrants.update().where(entrants.c.id == entrant_id).values(is_out=True))


async def claim_board(connection: AsyncConnection, entrant_id: int, played: int, game_id: int) -> None:
    """Raises Conflict if the entrant has begun or ended a board since `played` was read."""
    is_free = entrants.c.played == played, entrants.c.game_id.is_(None), ~entrants.c.is_out
    claim = entrants.update().where(entrants.c.id == entrant_id, *is_free).values(game_id=game_id)
    if not (await connection.execute(claim)).rowcount:
        raise Conflict("a race board has already been begun")


async def release_board(connection: AsyncConnection, tournament_id: int, game_id: int) -> None:
    """Its player gets another in its place."""
    own = entrants.c.tournament_id == tournament_id, entrants.c.game_id == game_id
    await connection.execute(entrants.update().where(*own).values(game_id=None))


async def close_board(
    connection: AsyncConnection, tournament_id: int, game_id: int, guesses: int | None, at: int
) -> None:
    """`guesses` is None for a board that was left unfinished."""
    closed = entrants.update().where(entrants.c.tournament_id == tournament_id, entrants.c.game_id == game_id)
    closed = closed.values(game_id=None, played=entrants.c.played + 1)
    if guesses is not None:
        closed = closed.values(sunk=entrants.c.sunk + 1, guesses=entrants.c.guesses + guesses, last_sunk_at=at)
    await connection.execute(closed)
