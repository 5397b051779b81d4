"""A tournament's jobs. Every message has a nonce, so a job that is run again after a kill posts nothing twice."""

import logging
from dataclasses import replace
from functools import partial

import discord
from discord.http import Route

from bot.chat.core.context import JobHandler, ServingClient
from bot.chat.core.delivery import describe_failure
from bot.chat.core.messenger import Messenger, is_refusal
from bot.chat.tournaments.knockout_screens import thread_name, thread_starter, thread_welcome
from bot.chat.tournaments.news_screens import announcement
from bot.chat.tournaments.standing import standing
from bot.game.tournaments.tournament import Tournament
from bot.i18n.languages import speaking
from bot.service.tournaments.jobs import ADVANCE_JOB, ANNOUNCE_JOB, STANDING_JOB
from db.core.records import Job

HAS_A_THREAD = 160004
ATTEMPTS_AT_THREADS = 4  # After that the games begin in the channel, rather than wait for Discord.
ARCHIVE_AFTER_MINUTES = 4320  # As long as the longest turn.

log = logging.getLogger(__name__)


async def show_standing(client: ServingClient, tournament: Tournament) -> int | None:
    """Posts or redraws the public message, and returns its id. None if Discord refuses to post it."""
    with speaking(await client.service.account.shared_language(tournament.guild_id)):
        screen = await standing(client, tournament)
    if tournament.message_id:
        await Messenger(client).edit(tournament.channel_id, tournament.message_id, screen)
        return tournament.message_id
    if (sent := await Messenger(client).send(tournament.channel_id, screen, f"t{tournament.id:x}")) is None:
        return None
    await client.service.tournaments.note_message(tournament.id, sent.message_id)
    return sent.message_id


async def _redraw(client: ServingClient, job: Job) -> int | None:
    tournament = await client.service.tournaments.read(int(job.key))
    was_posted_now = await show_standing(client, tournament) and tournament.message_id is None
    # A nonce may have brought back an older message from before a kill.
    return client.service.store.now() if was_posted_now else None


async def _announce(client: ServingClient, job: Job) -> None:
    service, messenger = client.service, Messenger(client)
    tournament = await service.tournaments.read(int(job.key))
    if tournament.stage != job.payload["stage"]:
        return
    with speaking(await service.account.shared_language(tournament.guild_id)):
        screen = announcement(tournament)
    nonce = f"a{tournament.id:x}{tournament.stage[0]}"
    await messenger.send(tournament.channel_id, screen, nonce)
    announcements = (await service.store.servers.settings(tournament.guild_id)).channel_id
    if tournament.champion and announcements and announcements != tournament.channel_id:
        await messenger.send(announcements, replace(screen, mention=None), nonce + "2")


async def _advance(client: ServingClient, job: Job) -> int | None:
    if job.attempts > ATTEMPTS_AT_THREADS:
        return await client.service.referee.advance(job)
    return await client.service.referee.advance(job, partial(_open_thread, client))


async def _open_thread(client: ServingClient, tournament: Tournament, number: int) -> int | None:
    """A thread that begins at a message has that message's id, so it too is made only once."""
    if tournament.bracket is None:
        return None
    with speaking(await client.service.account.shared_language(tournament.guild_id)):
        name = thread_name(tournament, tournament.bracket, number)
        starter, welcome = thread_starter(tournament, number), thread_welcome(tournament)
    messenger, nonce = Messenger(client), f"{tournament.id:x}.{number}"
    if (sent := await messenger.send(tournament.channel_id, starter, f"p{nonce}")) is None:
        return None
    # Making a thread and posting in one are separate permissions.
    is_made = await _make_thread(client, tournament.channel_id, sent.message_id, name)
    if is_made and await messenger.send(sent.message_id, welcome, f"w{nonce}"):
        return sent.message_id
    await messenger.remove(tournament.channel_id, sent.message_id)
    return None


async def _make_thread(client: ServingClient, channel_id: int, message_id: int, name: str) -> bool:
    """discord.py's own method needs the server in a cache that this bot does not keep."""
    path = "/channels/{channel_id}/messages/{message_id}/threads"
    route = Route("POST", path, channel_id=channel_id, message_id=message_id)
    try:
        await client.http.request(route, json={"name": name, "auto_archive_duration": ARCHIVE_AFTER_MINUTES})
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        if error.code != HAS_A_THREAD:
            log.info("A pairing plays in its tournament's channel: %s", describe_failure(error))
            return False
    return True


JOBS: dict[str, JobHandler] = {ADVANCE_JOB: _advance, STANDING_JOB: _redraw, ANNOUNCE_JOB: _announce}
