"""Making bots, and their tokens. An owner of None is the host, whose bots are made on the command line."""

import secrets
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import NotNow, known
from bot.game.lobby.aliases import alias_of
from bot.game.match.states import Person, PlayerKind
from bot.game.parsing.names import checked_name, told_apart
from bot.i18n.messages import Message
from bot.service.accounts.guests import new_player_id
from bot.service.bots.errors import Banned, UnknownToken
from bot.service.core.actor import Actor
from bot.service.core.digests import hashed
from bot.service.core.store import Store
from bot.service.jobs.installation import GAMES_ERASED_AT_ONCE, erasing_job
from db.accounts.players import erase_player, store_players, update_player
from db.bots import accounts as stored
from db.bots.ladder import store_run
from db.bots.records import RunRow, StoredBot
from db.standings.records import HOST

MOST_BOTS = 3  # For a member. The host has no limit.
TOKEN_PREFIX = "bsb_"  # It tells a token from any other secret, and keeps one from starting with a dash.
NO_SUCH_BOT = Message("There is no such bot.")


class NewToken(NamedTuple):
    """The only time that the token is known. Only its hash is stored."""

    bot: StoredBot
    token: str


class BotAccounts:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def create(self, owner: Actor | None, typed_name: str) -> NewToken:
        name, bot_id, token = checked_name(typed_name), new_player_id(), _new_token()
        owner_id, now = owner.id if owner else None, self._store.now()
        if owner and owner.kind is PlayerKind.GUEST:
            raise NotNow(Message("Guests cannot do that here. Sign in from Discord, and your games come with you."))
        if owner and await self._store.servers.is_banned(HOST, owner.id):
            raise NotNow(Message("The host has banned you from its tables, so you cannot make a bot."))
        async with self._store.writing() as connection:
            shows_name = await _lock(connection, owner) if owner else True
            _check_room(await stored.bots_of(connection, owner_id), name, is_host=owner is None)
            await store_players(connection, [Person(bot_id, name, PlayerKind.BOT)])
            await stored.store_bot(connection, bot_id, owner_id, hashed(token), now)
            await store_run(connection, RunRow(bot_id, 1, now))
            made = next(bot for bot in await stored.bots_of(connection, owner_id) if bot.player.id == bot_id)
            await update_player(connection, bot_id, name=name or alias_of(made.player.handle), shows_name=shows_name)
        return NewToken(known(await stored.bot_with_id(self._store.database, bot_id)), token)

    async def of(self, owner_id: int | None) -> list[StoredBot]:
        async with self._store.database.read() as connection:
            return await stored.bots_of(connection, owner_id)

    async def own(self, owner_id: int | None, handle: int) -> StoredBot:
        bot = await stored.bot_with_handle(self._store.database, handle)
        if bot is None or bot.owner_id != owner_id:
            raise NotNow(NO_SUCH_BOT)
        return bot

    async def new_token(self, owner_id: int | None, handle: int) -> NewToken:
        """The one before it stops working."""
        bot, token = await self.own(owner_id, handle), _new_token()
        async with self._store.writing() as connection:
            await stored.store_token(connection, bot.player.id, hashed(token))
        return NewToken(bot._replace(has_token=True), token)

    async def revoke(self, owner_id: int | None, handle: int) -> None:
        """The bot keeps its place, and people can still play it."""
        bot = await self.own(owner_id, handle)
        async with self._store.writing() as connection:
            await stored.store_token(connection, bot.player.id, None)

    async def delete(self, owner_id: int | None, handle: int) -> None:
        bot = await self.own(owner_id, handle)
        async with self._store.writing([erasing_job(self._store.now())]) as connection:
            await erase_player(connection, bot.player.id, GAMES_ERASED_AT_ONCE)

    async def with_token(self, token: str) -> StoredBot:
        """Raises unless it may play."""
        if (bot := await stored.bot_with_token(self._store.database, hashed(token))) is None:
            raise UnknownToken
        if bot.is_banned:
            raise Banned
        return bot


def _new_token() -> str:
    return TOKEN_PREFIX + secrets.token_hex(24)


async def _lock(connection: AsyncConnection, owner: Actor) -> bool:
    """So that two requests at once cannot pass the limit. Returns whether strangers see the owner's name."""
    await store_players(connection, [owner.person])
    return known(await stored.lock_owner(connection, owner.id))


def _check_room(others: list[StoredBot], name: str, *, is_host: bool) -> None:
    if name and told_apart([*(bot.player.name for bot in others), name])[-1] != name:
        raise NotNow(Message("You have a bot of that name already."))
    if len(others) >= MOST_BOTS and not is_host:
        raise NotNow(Message("You have as many bots as are allowed: {limit}.", limit=MOST_BOTS))
