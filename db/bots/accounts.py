"""Bots as accounts: whose they are, and the hashes of their tokens."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.bots.records import StoredBot
from db.bots.tables import bots
from db.core.engine import Database
from db.core.errors import Conflict
from db.core.prepared import Prepared
from db.play.records import StoredPlayer
from db.play.tables import players
from db.servers.bans import is_not_banned
from db.standings.records import HOST

IS_ALLOWED = is_not_banned(HOST, bots.c.player_id) & is_not_banned(HOST, sa.func.coalesce(bots.c.owner_id, 0))
BOTS = sa.select(
    *players.c[StoredPlayer._fields],
    *bots.c["owner_id", "version", "boards_begun"],
    bots.c.secret_hash.is_not(None).label("has_token"),
    (~IS_ALLOWED).label("is_banned"),
).join_from(bots, players, players.c.id == bots.c.player_id)
_BY_TOKEN = Prepared(BOTS.where(bots.c.secret_hash == sa.bindparam("secret_hash")))
_BY_ID = Prepared(BOTS.where(bots.c.player_id == sa.bindparam("bot_id")))


def bot_from(row: Sequence[Any]) -> StoredBot:
    width = len(StoredPlayer._fields)
    return StoredBot(StoredPlayer(*row[:width]), *row[width : len(BOTS.selected_columns)])


async def bot_with_token(database: Database, secret_hash: str) -> StoredBot | None:
    return next(map(bot_from, await database.fetch(_BY_TOKEN, {"secret_hash": secret_hash})), None)


async def bot_with_id(database: Database, bot_id: int) -> StoredBot | None:
    return next(map(bot_from, await database.fetch(_BY_ID, {"bot_id": bot_id})), None)


async def bot_with_handle(database: Database, handle: int) -> StoredBot | None:
    return next(map(bot_from, await database.fetch(BOTS.where(players.c.handle == handle), {})), None)


async def bots_of(connection: AsyncConnection, owner_id: int | None) -> list[StoredBot]:
    """Oldest first. Without an owner, the host's."""
    query = BOTS.where(bots.c.owner_id == owner_id).order_by(bots.c.created_at, players.c.name)
    return [bot_from(row) for row in await connection.execute(query)]


async def lock_owner(connection: AsyncConnection, owner_id: int) -> bool | None:
    """Returns whether strangers see their name, or None if they have been erased."""
    shows_name: bool | None = await connection.scalar(
        sa.select(players.c.shows_name).filter_by(id=owner_id).with_for_update()
    )
    return shows_name


async def store_bot(connection: AsyncConnection, bot_id: int, owner_id: int | None, secret_hash: str, at: int) -> None:
    row = {"player_id": bot_id, "owner_id": owner_id, "secret_hash": secret_hash, "created_at": at}
    await connection.execute(bots.insert().values(**row, version=1, boards_begun=0))


async def store_token(connection: AsyncConnection, bot_id: int, secret_hash: str | None) -> None:
    await connection.execute(bots.update().filter_by(player_id=bot_id).values(secret_hash=secret_hash))


async def advance_bot(connection: AsyncConnection, bot: StoredBot, *, boards: int = 0, versions: int = 0) -> None:
    """Raises Conflict unless it is still as it was read."""
    as_read = bots.update().filter_by(player_id=bot.player.id, version=bot.version, boards_begun=bot.boards_begun)
    update = as_read.values(version=bot.version + versions, boards_begun=bot.boards_begun + boards)
    if not (await connection.execute(update)).rowcount:
        raise Conflict("a bot has changed since it was read")
