"""Players, and the live games that each sits at."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.engine import Database, upsert
from db.records import LiveSeat, Profile
from db.tables import boards, games, players

_PROFILES = (
    sa.select(players, boards.c.game_id, games.c.version, boards.c.channel_id, boards.c.slot, boards.c.focused_at)
    .select_from(players)
    .outerjoin(boards, sa.and_(boards.c.player_id == players.c.id, boards.c.slot >= sa.literal_column("0")))
    .outerjoin(games, games.c.id == boards.c.game_id)
    .where(players.c.id.in_(sa.bindparam("ids", expanding=True)))
)


async def read_profiles(database: Database, player_ids: Sequence[int]) -> list[Profile]:
    async with database.read() as connection:
        rows = (await connection.execute(_PROFILES, {"ids": player_ids})).all()
    found: dict[int, Profile] = {}
    for player_id, name, style, *seat in rows:
        profile = found.setdefault(player_id, Profile(name, style, []))
        if seat[0] is not None:
            profile.live.append(LiveSeat(*seat))
    return [found.get(player_id) or Profile(None, "text", []) for player_id in player_ids]


async def store_names(connection: AsyncConnection, names: dict[int, str]) -> None:
    if names:
        insert = upsert(connection.dialect.name, players)
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["id"], set_={"name": insert.excluded.name}),
            [{"id": player_id, "name": name} for player_id, name in sorted(names.items())],
        )
