"""Lets a browser act for a player: a link that works once is exchanged for a session."""

import secrets
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import Refusal
from bot.game.match.states import PlayerKind
from bot.i18n.messages import Message
from bot.service.accounts.guests import expiry_of_guests, store_guest
from bot.service.accounts.handing_over import end_games_against_oneself, merge_guest
from bot.service.core.actor import Actor
from bot.service.core.bus import SESSION_ENDED, TopicUpdate, player_topic
from bot.service.core.digests import hashed
from bot.service.core.periods import DAY_S
from bot.service.core.store import Store
from bot.service.core.views import NO_CHANNEL
from db.accounts.players import read_player, store_players
from db.accounts.web_keys import (
    LINK,
    SESSION,
    WebKey,
    delete_expired_keys,
    delete_key,
    read_link,
    read_sessions,
    renew_key,
    store_key,
)
from db.core.batching import Batcher
from db.core.records import Write

LINK_LIFE_S, SESSION_LIFE_S = 10 * 60, 30 * 86_400
MAX_LINKS, MAX_SESSIONS = 5, 10  # For each player. One more ends the oldest.


class LinkSpent(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("This link has been used, or has expired."))


class AnotherGuestIsHere(Exception):
    """A guest's link was opened in the browser of another, who must agree before the two become one."""

    def __init__(self, links_owner: str) -> None:
        self.links_owner = links_owner


class Admitted(NamedTuple):
    session_secret: str
    game_id: int | None  # The game that the link was for.


class SignIn:
    def __init__(self, store: Store) -> None:
        self.web_url: str | None = None  # Ends with a slash. None while this process serves no site.
        self._store = store
        self._sessions = Batcher(partial(read_sessions, store.database))

    async def new_link(self, actor: Actor, game_id: int | None = None) -> str:
        """The secret stands in the fragment, which browsers send to no server and no proxy logs."""
        secret, now = secrets.token_urlsafe(), self._store.now()
        link = WebKey(hashed(secret), LINK, actor.id, actor.guild_id, actor.locale, game_id, now + LINK_LIFE_S)
        async with self._store.database.write() as connection:
            await delete_expired_keys(connection, now)
            await store_players(connection, [actor.person])
            await store_key(connection, link, MAX_LINKS)
        return f"{self.web_url}#/enter/{secret}"

    async def link_for_another_browser(self, guest: Actor) -> str:
        """Nobody else may turn a session into a new one, since a member's must end."""
        if guest.kind is not PlayerKind.GUEST:
            raise Refusal(Message("Only a guest needs this link. Sign in there as you did here."))
        return await self.new_link(guest)

    async def enter(self, link_secret: str, replacing: str | None = None, *, joins_guests: bool = False) -> Admitted:
        """`replacing` is the secret of the session that this browser held before."""
        # Read first, so that a stranger's guesses never take the write lock.
        link = await read_link(self._store.database, hashed(link_secret))
        if link is None or link.expires_at <= self._store.now():
            raise LinkSpent

        async def spend(connection: AsyncConnection) -> None:
            if not await delete_key(connection, link.secret_hash):
                raise LinkSpent

        if (owner := await read_player(self._store.database, player_id=link.player_id)) is None:
            raise LinkSpent
        actor = Actor(owner.id, owner.name, NO_CHANNEL, link.guild_id, locale=link.locale, kind=PlayerKind(owner.kind))
        if actor.kind is PlayerKind.GUEST and replacing:
            _check_guest_may_replace(await self.actor(replacing), actor, joins_guests)
        return Admitted(await self._open_session(actor, replacing, spend), link.game_id)

    async def admit(self, actor: Actor, life_s: int = SESSION_LIFE_S) -> str:
        """For a new guest, or somebody for whom Discord vouches. Returns the session's secret."""
        if actor.kind is PlayerKind.GUEST:
            return await self._open_session(actor, None, partial(store_guest, guest=actor), life_s)
        return await self._open_session(actor, None, partial(store_players, people=[actor.person]), life_s)

    async def renew(self, session_secret: str) -> None:
        """A guest has no other way back in, so each visit gives their session its whole life again."""
        found, expires_at = await self._sessions(hashed(session_secret)), self._store.now() + SESSION_LIFE_S
        if found and found.key.expires_at < expires_at - DAY_S:
            renewal = partial(renew_key, secret_hash=found.key.secret_hash, expires_at=expires_at)
            await self._store.save_side_effects([renewal, expiry_of_guests(expires_at)])

    async def _open_session(
        self, actor: Actor, replacing: str | None, first: Write, life_s: int = SESSION_LIFE_S
    ) -> str:
        """A guest who signs in brings everything along."""
        secret, now = secrets.token_urlsafe(), self._store.now()
        session = WebKey(hashed(secret), SESSION, actor.id, actor.guild_id, actor.locale, None, now + life_s)
        before = await self.actor(replacing) if replacing else None
        guest_id = before.id if before and before.kind is PlayerKind.GUEST and before.id != actor.id else None
        against_oneself = await end_games_against_oneself(self._store, guest_id, actor.id) if guest_id else []
        jobs = [expiry_of_guests(session.expires_at)] if actor.kind is PlayerKind.GUEST else []
        async with self._store.writing([*jobs, expiry_of_guests(now)] if guest_id else jobs) as connection:
            await first(connection)
            if guest_id:
                await merge_guest(connection, guest_id, actor.id, against_oneself)
            if replacing:
                await delete_key(connection, hashed(replacing))
            await store_key(connection, session, MAX_SESSIONS)
        self._store.languages.pop(actor.id, None)
        if before:
            self._store.bus.publish(TopicUpdate(player_topic(before.id), SESSION_ENDED))
        return secret

    async def actor(self, session_secret: str) -> Actor | None:
        found = await self._sessions(hashed(session_secret))
        if found is None or found.key.expires_at <= self._store.now():
            return None
        key, kind = found.key, PlayerKind(found.player_kind)
        return Actor(key.player_id, found.player_name, NO_CHANNEL, key.guild_id, locale=key.locale, kind=kind)

    async def leave(self, actor: Actor, session_secret: str) -> None:
        async def end(connection: AsyncConnection) -> None:
            await delete_key(connection, hashed(session_secret))

        jobs = [expiry_of_guests(self._store.now())] if actor.kind is PlayerKind.GUEST else []
        await self._store.save_side_effects([end, *jobs], None, [TopicUpdate(player_topic(actor.id), SESSION_ENDED)])


def _check_guest_may_replace(here: Actor | None, guest: Actor, joins_guests: bool) -> None:
    """Anybody can send a guest's link, so merely opening one must take nothing from whoever is here."""
    if here is None or here.id == guest.id:
        return
    if here.kind is not PlayerKind.GUEST:
        raise Refusal(
            Message("You are signed in here already. Sign in where you are a guest, and those games join yours.")
        )
    if not joins_guests:
        raise AnotherGuestIsHere(guest.name)
