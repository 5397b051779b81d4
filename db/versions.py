"""Games' versions alone, which say whether a remembered match still holds."""

from collections.abc import Sequence

import sqlalchemy as sa

from db.engine import Database
from db.tables import games

_VERSIONS = sa.select(games.c.id, games.c.version).where(games.c.id.in_(sa.bindparam("ids", expanding=True)))


async def read_versions(database: Database, game_ids: Sequence[int]) -> list[int | None]:
    found = {row.id: row.version for row in await database.look_up(_VERSIONS, {"ids": game_ids})}
    return [found.get(game_id) for game_id in game_ids]
