"""A league's games."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.tournaments.tables import fixtures


async def read_fixtures(
    connection: AsyncConnection, tournament_id: int, division: int | None
) -> Sequence[sa.RowMapping]:
    query = fixtures.select().where(fixtures.c.tournament_id == tournament_id)
    return (await connection.execute(query.filter_by(division=division) if division else query)).mappings().all()


async def insert_fixture(connection: AsyncConnection, **row: object) -> None:
    """The transaction ends in a Conflict if the rival has just opened it."""
    await connection.execute(fixtures.insert().values(**row))


async def update_fixture(connection: AsyncConnection, game_id: int, **columns: object) -> None:
    await connection.execute(fixtures.update().where(fixtures.c.game_id == game_id).values(**columns))


async def delete_fixture(connection: AsyncConnection, game_id: int) -> None:
    await connection.execute(fixtures.delete().where(fixtures.c.game_id == game_id))
