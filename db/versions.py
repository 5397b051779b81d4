"""Games' versions alone, which say whether a remembered match, or an open page, still holds."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from db.engine import Database
from db.tables import games

_IDS = sa.bindparam("ids", expanding=True, type_=sa.BigInteger)
_VERSIONS = sa.select(games.c.id, games.c.version).where(games.c.id.in_(_IDS))


async def read_versions(database: Database, game_ids: Sequence[int]) -> list[int | None]:
    found = {row.id: row.version for row in await database.fetch(_VERSIONS, {"ids": game_ids})}
    return [found.get(game_id) for game_id in game_ids]


async def read_many_versions(database: Database, game_ids: Collection[int]) -> dict[int, int]:
    """Too many to look up on the event loop."""
    async with database.read() as connection:
        return dict((await connection.execute(_VERSIONS, {"ids": list(game_ids)})).all())
