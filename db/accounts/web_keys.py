"""The links and sessions that let a browser in, each under the hash of its secret."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.accounts.tables import web_keys
from db.core.engine import Database
from db.core.prepared import Prepared
from db.play.tables import players

LINK, SESSION = "link", "session"


class WebKey(NamedTuple):
    secret_hash: str
    kind: str
    player_id: int
    guild_id: int | None
    locale: str | None
    game_id: int | None
    expires_at: int


class NamedKey(NamedTuple):
    key: WebKey
    player_name: str
    player_kind: str


_SESSIONS = Prepared(
    sa.select(players.c.name, players.c.kind.label("player_kind"), web_keys)
    .select_from(web_keys.join(players))
    .where(web_keys.c.secret_hash.in_(sa.bindparam("hashes", expanding=True)), web_keys.c.kind == SESSION)
)


async def read_sessions(database: Database, hashes: Sequence[str]) -> list[NamedKey | None]:
    rows = await database.fetch(_SESSIONS, {"hashes": list(hashes)})
    found = {row.secret_hash: NamedKey(WebKey(*row[2:]), row.name, row.player_kind) for row in rows}
    return [found.get(secret_hash) for secret_hash in hashes]


async def read_link(database: Database, secret_hash: str) -> WebKey | None:
    query = sa.select(web_keys).where(web_keys.c.secret_hash == secret_hash, web_keys.c.kind == LINK)
    async with database.read() as connection:
        row = (await connection.execute(query)).first()
    return WebKey(*row) if row else None


async def store_key(connection: AsyncConnection, key: WebKey, most_of_its_kind: int) -> None:
    """Makes room by deleting the player's oldest."""
    surplus = (
        sa.select(web_keys.c.secret_hash)
        .where(web_keys.c.player_id == key.player_id, web_keys.c.kind == key.kind)
        .order_by(web_keys.c.expires_at.desc())
        .offset(most_of_its_kind - 1)
    )
    await connection.execute(web_keys.delete().where(web_keys.c.secret_hash.in_(surplus)))
    await connection.execute(web_keys.insert().values(key._asdict()))


async def delete_key(connection: AsyncConnection, secret_hash: str) -> bool:
    """Of several callers at once, only one is told True."""
    deleted = await connection.execute(web_keys.delete().where(web_keys.c.secret_hash == secret_hash))
    return bool(deleted.rowcount)


async def renew_key(connection: AsyncConnection, secret_hash: str, expires_at: int) -> None:
    await connection.execute(
        web_keys.update().where(web_keys.c.secret_hash == secret_hash).values(expires_at=expires_at)
    )


async def delete_expired_keys(connection: AsyncConnection, now: int) -> None:
    await connection.execute(web_keys.delete().where(web_keys.c.expires_at <= now))
