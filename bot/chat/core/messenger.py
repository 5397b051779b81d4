"""Posts, edits and removes a game's messages from outside an interaction: by a token while one lives, else as the bot.

Where Discord refuses, a method says so and `refused` tells why. Where Discord fails, it raises.
"""

import logging
import re
import secrets
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from enum import Enum, auto
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

import discord
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.chat.core.delivery import describe_failure
from bot.chat.core.screen import Screen
from db.core.records import Job
from db.live.records import ReplyToken

Answer = TypeVar("Answer")

TOKENS_TRIED = 2
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, THREAD_IS_ARCHIVED = 10003, 10008, 50083
NO_MENTIONS = discord.AllowedMentions.none()
TIMESTAMP = re.compile(r"<t:\d+:\w>")

log = logging.getLogger(__name__)


class Sent(NamedTuple):
    channel_id: int
    message_id: int
    token: ReplyToken | None = None  # The one that can change it.


class Refused(Enum):
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()  # Or in an archived thread, which a new message opens again.
    FORBIDDEN = auto()  # Perhaps only for as long as an admin is changing permissions.


_REFUSED = {
    UNKNOWN_CHANNEL: Refused.CHANNEL_GONE,
    UNKNOWN_MESSAGE: Refused.MESSAGE_GONE,
    THREAD_IS_ARCHIVED: Refused.MESSAGE_GONE,
}


def nonce_of(*parts: object) -> str:
    """The same for every attempt at one message."""
    return sha256(repr(parts).encode()).hexdigest()[:24]


def is_refusal(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and 400 <= error.status < 500 and error.status != 429


def maybe_sent_since(job: Job) -> int | None:
    """The time of the job's news, if an earlier attempt may have got through unrecorded."""
    return job.payload.get("at") if job.attempts > 1 else None


def _shows(message: discord.Message, screen: Screen) -> bool:
    """Times are left out, since the outage that follows a crash moves every deadline."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    shown = [control.custom_id for row in rows for control in row.children if control.custom_id]
    wanted = {control.custom_id for row in screen.rows for control in row}
    text = TIMESTAMP.sub("", "\n".join(screen.blocks))
    return TIMESTAMP.sub("", message.content).endswith(text) and wanted.issuperset(shown)


class Messenger:
    def __init__(
        self, client: discord.Client, tokens: Sequence[ReplyToken] = (), maybe_sent_since: int | None = None
    ) -> None:
        """With `maybe_sent_since`, an earlier attempt may have got through too long ago for a nonce to tell."""
        self._client, self._tokens, self._maybe_sent_since = client, tokens, maybe_sent_since
        self.refused: Refused | None = None  # The latest reason.

    async def send(self, channel_id: int, screen: Screen, nonce: str | None = None) -> Sent | None:
        since = self._maybe_sent_since
        if since and (sent := await self._find(channel_id, since, screen)):
            return sent
        nonce = nonce or secrets.token_hex(12)
        here = [token for token in self._tokens if token.channel_id == channel_id]
        for token in list({token.token: token for token in here}.values())[:TOKENS_TRIED]:
            if sent := await self._unless_refused(partial(self._follow_up, token, screen)):
                return sent
        return await self._unless_refused(partial(self._post, channel_id, screen, nonce))

    async def _find(self, channel_id: int, since: int, screen: Screen) -> Sent | None:
        """A message that was sent just before a crash. A follow-up takes no nonce, so only looking tells."""

        async def search() -> Sent | None:
            channel = self._client.get_partial_messageable(channel_id)
            async for message in channel.history(after=datetime.fromtimestamp(since, UTC)):
                is_ours = message.author.id == self._client.application_id or message.author == self._client.user
                if is_ours and _shows(message, screen):
                    return Sent(channel_id, message.id)
            return None

        return await self._unless_refused(search)

    async def open_dm(self, player_id: int) -> int | None:
        """Returns its channel."""
        channel = await self._unless_refused(partial(self._client.create_dm, discord.Object(player_id)))
        return channel.id if channel else None

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> bool:
        by_token = partial(self._edit_by_token, screen)
        return await self._change(channel_id, message_id, by_token, lambda message: message.edit(**screen.to_edit()))

    async def edit_or_post(
        self, channel_id: int, message_id: int | None, screen: Screen, nonce: str, *, may_post: bool = True
    ) -> Sent | None:
        """Posts if there is no such message yet, or it has gone. Returns the one that now shows the screen."""
        if message_id:
            if await self.edit(channel_id, message_id, screen):
                return Sent(channel_id, message_id)
            if self.refused is not Refused.MESSAGE_GONE:
                return None
        return await self.send(channel_id, screen, nonce) if may_post else None

    async def edit_privately(self, token: ReplyToken, screen: Screen) -> None:
        """Nothing but its token reaches a private message."""
        await self._unless_refused(partial(self._edit_by_token, screen, token))

    async def _edit_by_token(self, screen: Screen, token: ReplyToken) -> None:
        if not token.pressed:
            await self._webhook(token).edit_message(token.message_id, **screen.to_edit())
            return
        with handle_message_parameters(**screen.to_edit(), previous_allowed_mentions=NO_MENTIONS) as body:
            await self._to_original("PATCH", token, payload=body.payload, multipart=body.multipart, files=body.files)

    async def remove(self, channel_id: int, message_id: int) -> None:
        async def by_token(token: ReplyToken) -> None:
            if token.pressed:
                await self._to_original("DELETE", token)
            else:
                await self._webhook(token).delete_message(message_id)

        await self._change(channel_id, message_id, by_token, discord.PartialMessage.delete)

    async def _change(
        self,
        channel_id: int,
        message_id: int,
        by_token: Callable[[ReplyToken], Awaitable[object]],
        as_bot: Callable[[discord.PartialMessage], Awaitable[object]],
    ) -> bool:
        async def change(attempt: Callable[[], Awaitable[object]]) -> bool:
            await attempt()
            return True

        if token := next((token for token in self._tokens if token.message_id == message_id), None):
            if await self._unless_refused(partial(change, partial(by_token, token))):
                return True
            if self.refused is Refused.MESSAGE_GONE:
                return False
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        return bool(await self._unless_refused(partial(change, partial(as_bot, message))))

    async def _follow_up(self, token: ReplyToken, screen: Screen) -> Sent | None:
        message: discord.WebhookMessage = await self._webhook(token).send(**screen.to_send(), wait=True)
        if message.flags.ephemeral:  # The server forced that, so only the token's owner would see it.
            await message.delete()
            return None
        return Sent(token.channel_id, message.id, token._replace(message_id=message.id, pressed=False))

    async def _post(self, channel_id: int, screen: Screen, nonce: str) -> Sent:
        channel = self._client.get_partial_messageable(channel_id)
        return Sent(channel_id, (await channel.send(**screen.to_send(), nonce=nonce)).id)

    async def _to_original(self, method: str, token: ReplyToken, **body: Any) -> None:
        """The pressed message. discord.py offers this only on an Interaction, which no restart survives."""
        webhook = self._webhook(token)
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        route = Route(method, path, webhook_id=webhook.id, webhook_token=token.token)
        await async_context.get().request(
            route, webhook.session, proxy=webhook.proxy, proxy_auth=webhook.proxy_auth, **body
        )

    def _webhook(self, token: ReplyToken) -> discord.Webhook:
        webhook = discord.Webhook.partial(self._client.application_id or 0, token.token, client=self._client)
        webhook.proxy, webhook.proxy_auth = self._client.http.proxy, self._client.http.proxy_auth
        return webhook

    async def _unless_refused(self, attempt: Callable[[], Awaitable[Answer]]) -> Answer | None:
        try:
            return await attempt()
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            self.refused = _REFUSED.get(error.code, Refused.FORBIDDEN)
            log.info("A message is out of reach, which stops no game: %s", describe_failure(error))
            return None
