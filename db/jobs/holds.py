"""The spans for which a seat's clock stands still."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, replacing
from db.core.prepared import Prepared
from db.jobs.tables import holds

_OF_GAMES = Prepared(sa.select(holds).where(holds.c.game_id.in_(sa.bindparam("ids", expanding=True))))
_REPLACE = Prepared(partial(replacing, table=holds))


class Hold(NamedTuple):
    game_id: int
    seat: int
    cause: str  # What could not be shown.
    turn: str  # It ends with that turn.
    since: int  # From here on, the time is still to be given back.
    until: int  # It lapses then, unless it is renewed.
    spent_s: int = 0  # Given back already, in this turn.


async def read_holds(database: Database, game_ids: Sequence[int]) -> list[list[Hold]]:
    found: dict[int, list[Hold]] = {game_id: [] for game_id in game_ids}
    for row in await database.fetch(_OF_GAMES, {"ids": list(game_ids)}):
        found[row.game_id].append(Hold(*row))
    return [found[game_id] for game_id in game_ids]


async def store_holds(connection: AsyncConnection, new: Sequence[Hold]) -> None:
    await _REPLACE.run(connection, [hold._asdict() for hold in sorted(new)])
