"""People who play without an account. A guest lasts for as long as their session does."""

import secrets
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import NotNow
from bot.game.lobby.aliases import alias_of
from bot.game.match.states import PlayerKind
from bot.game.parsing.names import checked_name
from bot.i18n.messages import Message
from bot.service.accounts.account import Account
from bot.service.core.actor import Actor
from bot.service.core.attempt import UseCases
from bot.service.core.views import NO_CHANNEL
from db.accounts.guests import guests_without_a_session, lock_guest
from db.accounts.players import outdate_games, store_players, update_player
from db.core.records import Job

EXPIRE_GUESTS_JOB = "expire guests"
GUESTS_AT_ONCE = 20
FIRST_ID, LAST_ID = 1 << 32, 1 << 52  # Above the local player, and below every Discord id.


def new_player_id() -> int:
    """For a player whom Discord does not know."""
    return FIRST_ID + secrets.randbelow(LAST_ID - FIRST_ID)


def guest_named(typed: str, locale: str | None) -> Actor:
    """Without a name they get their alias, once they are stored."""
    return Actor(new_player_id(), checked_name(typed), NO_CHANNEL, locale=locale, kind=PlayerKind.GUEST)


async def store_guest(connection: AsyncConnection, guest: Actor) -> None:
    await store_players(connection, [guest.person])
    await _store_name(connection, guest.id, guest.name)


async def _store_name(connection: AsyncConnection, guest_id: int, name: str) -> None:
    if (handle := await lock_guest(connection, guest_id)) is not None:
        await update_player(connection, guest_id, name=name or alias_of(handle))


def expiry_of_guests(at: int) -> Job:
    """One for each hour."""
    due_at = at - at % 3600 + 3600
    return Job(EXPIRE_GUESTS_JOB, str(due_at), due_at)


@dataclass(frozen=True, kw_only=True)
class Guests(UseCases):
    account: Account

    async def rename(self, guest: Actor, typed: str) -> None:
        if guest.kind is not PlayerKind.GUEST:
            raise NotNow(Message("Only a guest can change their name here."))
        name = checked_name(typed)
        async with self.store.writing() as connection:
            await _store_name(connection, guest.id, name)
            await outdate_games(connection, guest.id)

    async def expire(self, job: Job) -> int | None:
        gone = await guests_without_a_session(self.store.database, self.store.now(), GUESTS_AT_ONCE)
        for guest_id in gone:
            await self.account.forget(Actor(guest_id, "", NO_CHANNEL))
        return self.store.now() if len(gone) == GUESTS_AT_ONCE else None
