"""The messages that stand for a game in public, and the tokens that can reach them."""

from collections.abc import Collection, Sequence
from functools import cache

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.live.records import Post, ReplyToken
from db.live.tables import posts, reply_tokens

_POSTS = sa.select(posts).where(posts.c.game_id.in_(sa.bindparam("ids", expanding=True))).order_by(posts.c.message_id)
_DELETE_POSTS = posts.delete().where(
    posts.c.game_id == sa.bindparam("game"), posts.c.message_id.in_(sa.bindparam("messages", expanding=True))
)


_TOKENS = (
    sa.select(reply_tokens.c.game_id, *(reply_tokens.c[name] for name in ReplyToken._fields))
    .where(reply_tokens.c.game_id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(reply_tokens.c.expires_at.desc())
)


async def store_posts(connection: AsyncConnection, new: Sequence[Post]) -> None:
    rows = [dict(zip(posts.c.keys(), post, strict=True)) for post in new]
    await connection.execute(_add_post(connection.dialect.name), rows)


async def read_posts(database: Database, game_ids: Sequence[int]) -> list[list[Post]]:
    """For each game, oldest first."""
    found: dict[int, list[Post]] = {game_id: [] for game_id in game_ids}
    for row in await database.fetch(_POSTS, {"ids": game_ids}):
        found[row.game_id].append(Post(*row))
    return [found[game_id] for game_id in game_ids]


async def delete_posts(database: Database, game_id: int, message_ids: Collection[int]) -> None:
    async with database.write() as connection:
        await connection.execute(_DELETE_POSTS, {"game": game_id, "messages": list(message_ids)})


async def store_token(connection: AsyncConnection, game_id: int, token: ReplyToken) -> None:
    await connection.execute(_replace_token(connection.dialect.name), {"game_id": game_id, **token._asdict()})


async def read_tokens(database: Database, game_ids: Sequence[int]) -> list[list[ReplyToken]]:
    """For each game, newest first."""
    found: dict[int, list[ReplyToken]] = {game_id: [] for game_id in game_ids}
    for game_id, *token in await database.fetch(_TOKENS, {"ids": game_ids}):
        found[game_id].append(ReplyToken(*token))
    return [found[game_id] for game_id in game_ids]


@cache
def _add_post(dialect: str) -> sa.Executable:
    return upsert(dialect, posts).on_conflict_do_nothing()


@cache
def _replace_token(dialect: str) -> sa.Executable:
    insert = upsert(dialect, reply_tokens)
    newer = {name: insert.excluded[name] for name in ("token", "expires_at", "pressed")}
    return insert.on_conflict_do_update(index_elements=reply_tokens.primary_key.columns, set_=newer)
