"""Reads and stores tournaments. Whatever changes who is in one, or what they scored, raises its version."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.errors import Conflict
from db.core.records import WaysIn
from db.jobs.queue import reached_by
from db.jobs.tables import jobs
from db.tournaments.tables import entrants, tournaments

Row = sa.RowMapping


async def read_tournament(connection: AsyncConnection, tournament_id: int) -> Row | None:
    return (await connection.execute(tournaments.select().where(tournaments.c.id == tournament_id))).mappings().first()


async def tournaments_in(
    connection: AsyncConnection, guild_id: int, stages: Collection[str], limit: int
) -> Sequence[Row]:
    """Newest first."""
    query = tournaments.select().where(tournaments.c.guild_id == guild_id, tournaments.c.stage.in_(stages))
    return (await connection.execute(query.order_by(tournaments.c.id.desc()).limit(limit))).mappings().all()


async def tournaments_of(connection: AsyncConnection, player_id: int) -> Sequence[Row]:
    query = sa.select(tournaments).join(entrants).where(entrants.c.player_id == player_id)
    return (await connection.execute(query.order_by(tournaments.c.id))).mappings().all()


async def titles_of(connection: AsyncConnection, guild_id: int | None, player_id: int) -> Sequence[str]:
    """The names of the tournaments won, newest first, in one server or everywhere."""
    query = sa.select(tournaments.c.name).join(entrants)
    query = query.where(entrants.c.player_id == player_id, entrants.c.id == tournaments.c.champion_id)
    if guild_id is not None:
        query = query.where(tournaments.c.guild_id == guild_id)
    return (await connection.scalars(query.order_by(tournaments.c.id.desc()))).all()


async def insert_tournament(connection: AsyncConnection, row: Mapping[str, Any]) -> None:
    await connection.execute(tournaments.insert().values(**row))


async def delete_tournament(connection: AsyncConnection, tournament_id: int) -> None:
    await connection.execute(tournaments.delete().where(tournaments.c.id == tournament_id))


async def update_tournament(
    connection: AsyncConnection, tournament_id: int, version: int, columns: Mapping[str, Any]
) -> None:
    """Raises Conflict unless it is still at `version`."""
    unchanged = tournaments.update().where(tournaments.c.id == tournament_id, tournaments.c.version == version)
    if not (await connection.execute(unchanged.values({**columns, "version": version + 1}))).rowcount:
        raise Conflict("a tournament has changed since it was read")


async def lock_tournament(connection: AsyncConnection, tournament_id: int) -> Row | None:
    """Raises its version, so that whoever read it earlier must read it again, and holds it until the commit."""
    raised = tournaments.update().where(tournaments.c.id == tournament_id).values(version=tournaments.c.version + 1)
    return (await connection.execute(raised.returning(tournaments))).mappings().first()


async def store_message(connection: AsyncConnection, tournament_id: int, channel_id: int, message_id: int) -> None:
    await connection.execute(
        tournaments.update()
        .where(tournaments.c.id == tournament_id)
        .values(channel_id=channel_id, message_id=message_id)
    )


async def store_event(connection: AsyncConnection, tournament_id: int, event_id: int | None) -> None:
    await connection.execute(tournaments.update().where(tournaments.c.id == tournament_id).values(event_id=event_id))


async def store_lowest_division(connection: AsyncConnection, tournament_id: int, division: int) -> None:
    await connection.execute(tournaments.update().where(tournaments.c.id == tournament_id).values(divisions=division))


async def latest_placed_in(
    connection: AsyncConnection, player_id: int, guild_id: int | None, limit: int
) -> Sequence[Row]:
    """The finished races and leagues in whose table the player stands, newest first, in one server or everywhere."""
    query = (
        sa.select(tournaments).join(entrants).where(entrants.c.player_id == player_id, entrants.c.place.is_not(None))
    )
    if guild_id is not None:
        query = query.where(tournaments.c.guild_id == guild_id)
    return (await connection.execute(query.order_by(tournaments.c.id.desc()).limit(limit))).mappings().all()


async def tournaments_entered(connection: AsyncConnection, player_id: int, stages: Collection[str]) -> Sequence[Row]:
    query = sa.select(tournaments).join(entrants).where(entrants.c.player_id == player_id, ~entrants.c.is_out)
    return (await connection.execute(query.where(tournaments.c.stage.in_(stages)))).mappings().all()


async def tournaments_with_job(connection: AsyncConnection, kind: str, ways: WaysIn) -> Sequence[sa.RowMapping]:
    ids = sa.select(sa.cast(jobs.c.key, sa.BigInteger)).where(jobs.c.kind == kind, reached_by(ways))
    query = tournaments.select().where(tournaments.c.id.in_(ids)).order_by(tournaments.c.id)
    return (await connection.execute(query)).mappings().all()
