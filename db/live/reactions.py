"""What the players of a game have said."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.core.prepared import Prepared
from db.live.tables import reactions


class StoredReaction(NamedTuple):
    game_id: int
    player_id: int
    number: int
    reaction: str
    said_at: int


_ALL = sa.select(*reactions.c[StoredReaction._fields])
_OF_A_GAME = Prepared(_ALL.filter_by(game_id=sa.bindparam("game")).order_by(reactions.c.said_at, reactions.c.number))
_SINCE = Prepared(_ALL.where(reactions.c.said_at >= sa.bindparam("since")))


async def store_reaction(connection: AsyncConnection, said: StoredReaction) -> None:
    """Of two that a player says at once, the second conflicts on its number."""
    await connection.execute(reactions.insert().values(said._asdict()))


async def read_reactions(database: Database, game_id: int) -> list[StoredReaction]:
    """The oldest first."""
    return [StoredReaction(*row) for row in await database.fetch(_OF_A_GAME, {"game": game_id})]


async def read_reactions_since(database: Database, since: int) -> set[StoredReaction]:
    return {StoredReaction(*row) for row in await database.fetch(_SINCE, {"since": since})}


async def prune_reactions(database: Database, before: int) -> None:
    async with database.write() as connection:
        await connection.execute(reactions.delete().where(reactions.c.said_at < before))
