"""Lets a browser act for a player: a link that works once is exchanged for a session."""

import secrets
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from bot.game.errors import Refusal
from bot.game.match.states import PlayerKind
from bot.i18n.messages import Message
from bot.service.core.actor import NO_CHANNEL, Actor
from bot.service.core.store import Store
from db.accounts.players import store_players
from db.accounts.web_keys import (
    LINK,
    SESSION,
    WebKey,
    delete_expired_keys,
    delete_key,
    read_link,
    read_sessions,
    store_key,
)
from db.core.batching import Batcher

LINK_LIFE_S, SESSION_LIFE_S = 10 * 60, 30 * 86_400
MAX_LINKS, MAX_SESSIONS = 5, 10  # For each player. One more ends the oldest.


class LinkSpent(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("This link has been used, or has expired."))


class Admitted(NamedTuple):
    session_secret: str
    game_id: int | None  # The game that the link was for.


class SignIn:
    def __init__(self, store: Store) -> None:
        self.web_url: str | None = None  # Ends with a slash. None while this process serves no web board.
        self._store = store
        self._sessions = Batcher(partial(read_sessions, store.database))

    async def new_link(self, actor: Actor, game_id: int | None = None) -> str:
        """The secret stands in the fragment, which browsers send to no server and no proxy logs."""
        secret, now = secrets.token_urlsafe(), self._store.now()
        link = WebKey(_hashed(secret), LINK, actor.id, actor.guild_id, actor.locale, game_id, now + LINK_LIFE_S)
        async with self._store.database.write() as connection:
            await delete_expired_keys(connection, now)
            await store_players(connection, [actor.person])
            await store_key(connection, link, MAX_LINKS)
        return f"{self.web_url}#/enter/{secret}"

    async def enter(self, link_secret: str, replacing: str | None = None) -> Admitted:
        """`replacing` is the secret of the session that this browser held before."""
        secret, now = secrets.token_urlsafe(), self._store.now()
        # Read first, so that a stranger's guesses never take the write lock.
        link = await read_link(self._store.database, _hashed(link_secret))
        if link is None or link.expires_at <= now:
            raise LinkSpent
        session = link._replace(
            secret_hash=_hashed(secret), kind=SESSION, game_id=None, expires_at=now + SESSION_LIFE_S
        )
        async with self._store.database.write() as connection:
            if not await delete_key(connection, link.secret_hash):
                raise LinkSpent
            if replacing:
                await delete_key(connection, _hashed(replacing))
            await store_key(connection, session, MAX_SESSIONS)
        return Admitted(secret, link.game_id)

    async def actor(self, session_secret: str) -> Actor | None:
        found = await self._sessions(_hashed(session_secret))
        if found is None or found.key.expires_at <= self._store.now():
            return None
        key, kind = found.key, PlayerKind(found.player_kind)
        return Actor(key.player_id, found.player_name, NO_CHANNEL, key.guild_id, locale=key.locale, kind=kind)

    async def leave(self, session_secret: str) -> None:
        async with self._store.database.write() as connection:
            await delete_key(connection, _hashed(session_secret))


def _hashed(secret: str) -> str:
    """A secret has 256 random bits, so it needs neither salt nor a slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()
