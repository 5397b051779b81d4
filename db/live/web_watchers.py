"""What processes tell each other about open pages: who is looking at which game."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.accounts.tables import web_watchers
from db.core.engine import Database
from db.core.prepared import Prepared
from db.play.tables import players

Watcher = tuple[int, int]  # A player's id and a game's.

_IS_THE_WATCHER = web_watchers.c.player_id == sa.bindparam("player"), web_watchers.c.game_id == sa.bindparam("game")
_WATCHER = Prepared(sa.select(1).where(*_IS_THE_WATCHER, web_watchers.c.expires_at > sa.bindparam("now")))
_REMOVE = Prepared(web_watchers.delete().where(*_IS_THE_WATCHER, web_watchers.c.process_id == sa.bindparam("process")))
_OF_A_STORED_PLAYER = sa.select(
    players.c.id, *(sa.bindparam(name, type_=sa.BigInteger) for name in ("game", "process", "until"))
).where(players.c.id == sa.bindparam("player"))
_ADD = Prepared(
    web_watchers.insert().from_select(["player_id", "game_id", "process_id", "expires_at"], _OF_A_STORED_PLAYER)
)


async def has_watcher(database: Database, player_id: int, game_id: int, now: int) -> bool:
    return bool(await database.fetch(_WATCHER, {"player": player_id, "game": game_id, "now": now}))


async def renew_watchers(database: Database, process_id: int, now: int, expires_at: int) -> int:
    """Returns how many of this process's were left to renew. Also clears away what dead processes left behind."""
    own = web_watchers.update().where(web_watchers.c.process_id == process_id)
    async with database.write() as connection:
        await connection.execute(web_watchers.delete().where(web_watchers.c.expires_at <= now))
        return (await connection.execute(own.values(expires_at=expires_at))).rowcount


async def replace_watchers(database: Database, process_id: int, watchers: Collection[Watcher], expires_at: int) -> None:
    async with database.write() as connection:
        await connection.execute(web_watchers.delete().where(web_watchers.c.process_id == process_id))
        await _add(connection, process_id, watchers, expires_at)


async def change_watchers(
    database: Database, process_id: int, came: Collection[Watcher], left: Collection[Watcher], expires_at: int
) -> None:
    async with database.write() as connection:
        keys = [{"player": player_id, "game": game_id, "process": process_id} for player_id, game_id in left]
        await _REMOVE.run(connection, keys)
        await _add(connection, process_id, came, expires_at)


async def _add(connection: AsyncConnection, process_id: int, watchers: Collection[Watcher], expires_at: int) -> None:
    """Leaves out players who have been forgotten meanwhile."""
    rows = [
        {"player": player_id, "game": game_id, "process": process_id, "until": expires_at}
        for player_id, game_id in watchers
    ]
    await _ADD.run(connection, rows)
