"""Keyed hashes, for what must hold against a player who has been forgotten.

A digest answers "is this that player?" and nothing else. The key is read in the caller's transaction and never kept, so
a rollback cannot leave this process with a key that the database lacks.
"""

import hmac
import secrets
from collections.abc import Callable, Iterable
from hashlib import sha256

from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.installation import offer_hash_key, read_hash_key

Digester = Callable[..., str]


async def digester(connection: AsyncConnection, *, writing: bool = False) -> Digester:
    """A function from any facts to their digest. The first writer makes the key; until then no digest is stored."""
    key = await read_hash_key(connection)
    if key is None and writing:
        await offer_hash_key(connection, secrets.token_hex(32))
        key = await read_hash_key(connection)

    def digest(*facts: object) -> str:
        return hmac.digest((key or "").encode(), " ".join(map(str, facts)).encode(), "sha256")[:16].hex()

    return digest


async def lobby_digest(connection: AsyncConnection, player_id: int | None, *, writing: bool = True) -> str:
    """What blocks and waits know a player by, so that they outlast being forgotten."""
    return (await digester(connection, writing=writing))("lobby", player_id)


async def lobby_digests(connection: AsyncConnection, player_ids: Iterable[int]) -> dict[int, str]:
    """For reading only."""
    digest = await digester(connection)
    return {player_id: digest("lobby", player_id) for player_id in player_ids}


def hashed(secret: str) -> str:
    """For a link's or a session's secret. That has at least 128 random bits, so it needs no salt and no slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()
