"""Invitations, and meeting points."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.duels.tables import invitations, meeting_points
from db.play.tables import players


async def store_invitation(
    connection: AsyncConnection, secret_hash: str, game_id: int, player_id: int, now: int
) -> None:
    await connection.execute(
        invitations.insert().values(secret_hash=secret_hash, game_id=game_id, player_id=player_id, created_at=now)
    )


async def count_invitations(database: Database, game_id: int) -> int:
    ((count,),) = await database.fetch(sa.select(sa.func.count()).where(invitations.c.game_id == game_id), {})
    return int(count)


async def read_invitation(database: Database, secret_hash: str) -> tuple[int, str] | None:
    """Its game, and the name of whoever made it."""
    query = (
        sa.select(invitations.c.game_id, players.c.name).join(players).where(invitations.c.secret_hash == secret_hash)
    )
    rows = await database.fetch(query, {})
    return (rows[0].game_id, rows[0].name) if rows else None


async def game_waiting_at(database: Database, name: str) -> int | None:
    rows = await database.fetch(sa.select(meeting_points.c.game_id).where(meeting_points.c.name == name), {})
    return rows[0].game_id if rows else None


async def wait_at(connection: AsyncConnection, name: str, game_id: int, replacing: int | None) -> None:
    """The transaction ends in a Conflict if somebody else has come since `replacing` was read."""
    await connection.execute(meeting_points.delete().filter_by(name=name, game_id=replacing))
    await connection.execute(meeting_points.insert().values(name=name, game_id=game_id))
