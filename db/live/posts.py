"""The messages that stand for a game in public, and the tokens that can reach them."""

from collections.abc import Collection, Sequence
from functools import partial

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, replacing, upsert
from db.core.prepared import Prepared
from db.live.records import Post, ReplyToken
from db.live.tables import posts, reply_tokens

_POSTS = Prepared(
    sa.select(posts).where(posts.c.game_id.in_(sa.bindparam("ids", expanding=True))).order_by(posts.c.message_id)
)
_ADD_POST = Prepared(lambda dialect: upsert(dialect, posts).on_conflict_do_nothing())
_DELETE_POST = Prepared(
    posts.delete().where(posts.c.game_id == sa.bindparam("game"), posts.c.message_id == sa.bindparam("message"))
)
_REPLACE_TOKEN = Prepared(partial(replacing, table=reply_tokens))
_TOKENS = Prepared(
    sa.select(reply_tokens.c.game_id, *(reply_tokens.c[name] for name in ReplyToken._fields))
    .where(reply_tokens.c.game_id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(reply_tokens.c.expires_at.desc())
)


async def store_posts(connection: AsyncConnection, new: Sequence[Post]) -> None:
    rows = [dict(zip(posts.c.keys(), post, strict=True)) for post in new]
    await _ADD_POST.run(connection, rows)


async def read_posts(database: Database, game_ids: Sequence[int]) -> list[list[Post]]:
    """For each game, oldest first."""
    found: dict[int, list[Post]] = {game_id: [] for game_id in game_ids}
    for row in await database.fetch(_POSTS, {"ids": list(game_ids)}):
        found[row.game_id].append(Post(*row))
    return [found[game_id] for game_id in game_ids]


async def delete_posts(database: Database, game_id: int, message_ids: Collection[int]) -> None:
    async with database.write() as connection:
        await _DELETE_POST.run(connection, [{"game": game_id, "message": each} for each in message_ids])


async def store_token(connection: AsyncConnection, game_id: int, token: ReplyToken) -> None:
    await _REPLACE_TOKEN.run(connection, [{"game_id": game_id, **token._asdict()}])


async def read_tokens(database: Database, game_ids: Sequence[int]) -> list[list[ReplyToken]]:
    """For each game, newest first."""
    found: dict[int, list[ReplyToken]] = {game_id: [] for game_id in game_ids}
    for game_id, *token in await database.fetch(_TOKENS, {"ids": list(game_ids)}):
        found[game_id].append(ReplyToken(*token))
    return [found[game_id] for game_id in game_ids]
