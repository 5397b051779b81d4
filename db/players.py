"""Players, and the live games that each sits at."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.engine import Database, upsert
from db.errors import Conflict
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


async def store_style(connection: AsyncConnection, player_id: int, name: str, style: str) -> None:
    await store_names(connection, {player_id: name})
    await connection.execute(players.update().where(players.c.id == player_id).values(style=style))


async def erase_player(connection: AsyncConnection, player_id: int) -> None:
    """Games that someone else played in stay, with this seat empty. Raises Conflict if one of those is not over."""
    await connection.execute(sa.select(players.c.id).where(players.c.id == player_id).with_for_update())
    other = boards.alias()
    shared = sa.exists().where(other.c.game_id == boards.c.game_id, other.c.player_id != player_id)
    own = sa.select(boards.c.game_id).where(boards.c.player_id == player_id)
    if await connection.scalar(own.where(shared, boards.c.ended_at.is_(None)).limit(1)):
        raise Conflict("the player has just joined a duel")
    await connection.execute(games.delete().where(games.c.id.in_(own.where(~shared))))
    await connection.execute(games.update().where(games.c.id.in_(own)).values(version=games.c.version + 1))
    await connection.execute(players.delete().where(players.c.id == player_id))
