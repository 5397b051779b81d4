"""Calls several people at once: by mention in one channel, and by DM those who prefer that."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.core.messenger import Messenger, Sent, nonce_of
from bot.chat.core.retries import retry_notice
from bot.chat.core.screen import Screen
from bot.i18n.languages import speaking
from bot.service.live.calls import Recipients
from bot.service.service import Service
from db.core.records import Job

MENTIONS_AT_ONCE = 60  # With the text, they fit one message.


async def call_people(
    messenger: Messenger,
    channel_id: int,
    language: str,
    recipients: Recipients,
    news: Callable[[], Screen],
    *nonce: object,
) -> list[Sent]:
    """Returns the messages in the channel. Whoever refuses a DM is mentioned there too."""
    to_mention, sent = list(recipients.by_mention), []
    for player_id, own_language in recipients.by_dm.items():
        with speaking(own_language):
            screen = news()
        direct = await messenger.open_dm(player_id)
        if direct is None or not await messenger.send(direct, screen, nonce_of(*nonce, "dm", player_id)):
            to_mention.append(player_id)
    for first in range(0, len(to_mention), MENTIONS_AT_ONCE):
        mentions = to_mention[first : first + MENTIONS_AT_ONCE]
        with speaking(language):
            screen = news()
        blocks = [*screen.blocks, " ".join(f"<@{player_id}>" for player_id in mentions)]
        message = replace(screen, blocks=blocks, mentions=mentions)
        if posted := await messenger.send(channel_id, message, nonce_of(*nonce, first)):
            sent.append(posted)
    return sent


async def retry_if_unheard(service: Service, job: Job, recipients: Recipients, posted: list[Sent]) -> None:
    """After `call_people`. Those whom no mention reached are later asked whether they want DMs."""
    if recipients.by_mention and not posted:
        await service.notices.note_missed(recipients.by_mention)
        retry_notice(job)
