"""What processes tell each other about open pages: who is looking at which game, and which games have changed."""

from collections.abc import Collection

import sqlalchemy as sa

from db.engine import Database
from db.schema.web import web_watchers
from db.tables import games, players

Watcher = tuple[int, int]  # A player's id and a game's.

_VERSIONS = sa.select(games.c.id, games.c.version).where(
    games.c.id.in_(sa.bindparam("ids", expanding=True, type_=sa.BigInteger))
)


async def read_versions(database: Database, game_ids: Collection[int]) -> dict[int, int]:
    async with database.read() as connection:
        return dict((await connection.execute(_VERSIONS, {"ids": list(game_ids)})).all())


async def has_watcher(database: Database, player_id: int, game_id: int, now: int) -> bool:
    row = web_watchers.c
    query = sa.select(1).where(row.player_id == player_id, row.game_id == game_id, row.expires_at > now)
    async with database.read() as connection:
        return bool(await connection.scalar(query))


async def replace_watchers(
    database: Database, process_id: int, watchers: Collection[Watcher], now: int, expires_at: int
) -> None:
    """Leaves out players who have been forgotten meanwhile."""
    outdated = sa.or_(web_watchers.c.process_id == process_id, web_watchers.c.expires_at <= now)
    known = sa.select(players.c.id).where(players.c.id.in_([player_id for player_id, _ in watchers]))
    async with database.write() as connection:
        await connection.execute(web_watchers.delete().where(outdated))
        stored = set(await connection.scalars(known))
        rows = [
            {"player_id": player_id, "game_id": game_id, "process_id": process_id, "expires_at": expires_at}
            for player_id, game_id in watchers
            if player_id in stored
        ]
        if rows:
            await connection.execute(web_watchers.insert(), rows)
