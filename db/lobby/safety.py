"""Blocks and reports."""

from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.lobby.records import Reported, Seeker
from db.lobby.tables import blocks, reports
from db.play.tables import players


def may_meet(seeker: Seeker, player_id: sa.ColumnElement[int], digest: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """Whether that player is somebody else, and neither has blocked the other."""
    blocked = sa.exists().where(blocks.c.player_id == seeker.player_id, blocks.c.digest == digest)
    blocking = sa.exists().where(blocks.c.player_id == player_id, blocks.c.digest == seeker.digest)
    return sa.and_(player_id != seeker.player_id, ~blocked, ~blocking)


async def has_block(connection: AsyncConnection, *pairs: tuple[int, str]) -> bool:
    """Each pair is a player, and the digest of somebody whom they may have blocked."""
    each = (sa.and_(blocks.c.player_id == player_id, blocks.c.digest == digest) for player_id, digest in pairs)
    return bool(await connection.scalar(sa.select(sa.exists().where(sa.or_(*each)))))


async def blocked_among(connection: AsyncConnection, player_id: int, digests: Mapping[int, str]) -> set[int]:
    """Who has blocked the player, or is blocked by them. `digests` are by id, and include the player's own."""
    query = sa.select(blocks).where(blocks.c.player_id.in_(digests), blocks.c.digest.in_(digests.values()))
    found = {(row.player_id, row.digest) for row in await connection.execute(query)}
    own = digests[player_id]
    return {other for other, digest in digests.items() if (player_id, digest) in found or (other, own) in found}


async def store_block(connection: AsyncConnection, player_id: int, digest: str) -> None:
    insert = upsert(connection.dialect.name, blocks).values(player_id=player_id, digest=digest)
    await connection.execute(insert.on_conflict_do_nothing())


async def count_blocks(database: Database, player_id: int) -> int:
    ((count,),) = await database.fetch(sa.select(sa.func.count()).where(blocks.c.player_id == player_id), {})
    return int(count)


async def delete_blocks(connection: AsyncConnection, player_id: int) -> None:
    await connection.execute(blocks.delete().where(blocks.c.player_id == player_id))


async def store_report(connection: AsyncConnection, **report: object) -> None:
    """One for each game and reporter."""
    await connection.execute(upsert(connection.dialect.name, reports).values(**report).on_conflict_do_nothing())


async def reported_in(database: Database, game_id: int, reporter_id: int) -> int | None:
    query = sa.select(reports.c.player_id).filter_by(game_id=game_id, reporter_id=reporter_id)
    return next((int(player_id) for (player_id,) in await database.fetch(query, {})), None)


async def read_reports(database: Database) -> list[Reported]:
    """The most reported first."""
    reporters = sa.func.count(sa.distinct(reports.c.reporter_id))
    about = *players.c["id", "name", "handle"], reports.c.reason
    query = sa.select(*about, reporters, sa.func.max(reports.c.created_at))
    query = query.join(players, players.c.id == reports.c.player_id).group_by(*about)
    return [Reported(*row) for row in await database.fetch(query.order_by(reporters.desc(), players.c.id), {})]


async def delete_reports(connection: AsyncConnection, player_id: int) -> None:
    await connection.execute(reports.delete().where(reports.c.player_id == player_id))


async def prune_reports(database: Database, before: int) -> None:
    async with database.write() as connection:
        await connection.execute(reports.delete().where(reports.c.created_at < before))
