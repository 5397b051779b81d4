"""Who may use the lobby just now."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import NotNow
from bot.game.lobby.duels import abandoned_by, wait_after_abandoning
from bot.i18n.messages import Message, Plural
from bot.service.accounts.usage_marks import expiry_at
from bot.service.core.actor import Actor
from bot.service.core.digests import lobby_digest
from bot.service.core.events import SideEffect
from bot.service.core.match_events import Ended, Event
from bot.service.core.periods import DAY_S
from bot.service.core.store import Store
from bot.service.core.views import NO_CHANNEL
from bot.service.lobby.blocks import is_blocked
from db.accounts.usage_marks import add_usage_mark, read_usage_mark
from db.core.installation import read_hash_key
from db.standings.records import HOST

ABANDONING_REMEMBERED_S = 7 * DAY_S
IS_BANNED = Message("The host has banned you from playing strangers. You can still play friends and the computer.")


async def digest_of(store: Store, player_id: int) -> str:
    """It writes only on a host that has no key yet."""
    async with store.database.read() as connection:
        if await read_hash_key(connection):
            return await lobby_digest(connection, player_id, writing=False)
    async with store.database.write() as connection:
        return await lobby_digest(connection, player_id)


async def check_may_enter(store: Store, actor: Actor) -> None:
    if actor.channel_id != NO_CHANNEL and not (await store.servers.settings(actor.guild_id)).lobby:
        raise NotNow(Message("This server's admins keep games with strangers out of it. Use `/play` in my DM."))
    if await store.servers.is_banned(HOST, actor.id):
        raise NotNow(IS_BANNED)


async def check_may_meet_again(store: Store, actor: Actor, rival_id: int) -> None:
    """A stranger is not told whether a block or the rival's ban is in the way."""
    await check_may_enter(store, actor)
    if await store.servers.is_banned(HOST, rival_id) or await is_blocked(store, actor.id, [rival_id]):
        raise NotNow(Message("You cannot play that player again."))


async def minutes_locked_out(store: Store, digest: str) -> int:
    """Of live duels, for abandoning them."""
    async with store.database.read() as connection:
        abandoned, forgotten_at = await read_usage_mark(connection, digest)
    wait_s = forgotten_at - ABANDONING_REMEMBERED_S + wait_after_abandoning(abandoned) - store.now()
    return max(0, ceil(wait_s / 60))


async def check_may_wait(store: Store, digest: str) -> None:
    if minutes := await minutes_locked_out(store, digest):
        raise NotNow(
            Plural(
                "You have left several live duels unfinished, so for {count} minute you can play only recordings.",
                "You have left several live duels unfinished, so for {count} minutes you can play only recordings.",
                minutes,
            )
        )


def note_abandoning(event: Event) -> Iterator[SideEffect]:
    if isinstance(event, Ended) and event.before and event.match.from_lobby:
        for seat in abandoned_by(event.before, event.match, event.by):
            expires_at = event.at + ABANDONING_REMEMBERED_S
            yield partial(_mark, event.match.seats[seat].player_id, expires_at)
            yield expiry_at(expires_at)


async def _mark(player_id: int | None, expires_at: int, connection: AsyncConnection) -> None:
    await add_usage_mark(connection, await lobby_digest(connection, player_id), expires_at)
