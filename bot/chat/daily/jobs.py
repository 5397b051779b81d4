"""Posts the daily recap."""

import logging
from functools import partial

import discord

from bot.chat.core.context import ServingClient
from bot.chat.core.messenger import is_refusal
from bot.chat.daily.recap_screens import recap_screen
from bot.chat.daily.screens import play_today_button
from bot.i18n.languages import speaking
from bot.service.core.log_errors import TryLater
from bot.service.daily.recaps import Recap
from bot.service.jobs.scheduler import PROMPT_ATTEMPTS
from bot.service.servers.settings import ServerSettings
from db.core.records import Job

NONCE_LASTS_S = 120  # Discord promises "a few minutes".
MESSAGES_SEARCHED = 100

log = logging.getLogger(__name__)


async def post_recap(client: ServingClient, job: Job) -> int | None:
    """It never gives up, since that would end the server's recaps for good. It moves on to the next day."""
    guild_id = int(job.key)
    if job.attempts > PROMPT_ATTEMPTS:
        log.warning("Server %d gets no recap today: every attempt failed", guild_id)
        return await client.service.recaps.next_at(guild_id)
    return await client.service.recaps.post_latest(guild_id, partial(_post, client, guild_id))


async def _post(
    client: ServingClient, guild_id: int, settings: ServerSettings, recap: Recap, tried_at: int | None
) -> None:
    channel = client.get_partial_messageable(settings.channel_id or 0, guild_id=guild_id)
    with speaking(await client.service.account.shared_language(guild_id)):
        screen = recap_screen(recap)
    nonce_protects = tried_at is not None and client.service.store.now() - tried_at <= NONCE_LASTS_S
    try:
        if tried_at is None or nonce_protects or await _surely_lacks(channel, recap, tried_at):
            await channel.send(**screen.to_send(), nonce=f"r{guild_id:x}.{recap.day:x}")
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        raise TryLater(f"server {guild_id} refused its recap: {error}") from None


async def _surely_lacks(channel: discord.PartialMessageable, recap: Recap, tried_at: int) -> bool:
    """When in doubt, no recap is better than two. Without the right to read it, a channel's history looks empty."""
    messages = [message async for message in channel.history(limit=MESSAGES_SEARCHED)]
    if not messages or (len(messages) == MESSAGES_SEARCHED and messages[-1].created_at.timestamp() >= tried_at):
        return False
    rows = [row for message in messages for row in message.components if isinstance(row, discord.ActionRow)]
    return play_today_button(recap.day).custom_id not in {button.custom_id for row in rows for button in row.children}
