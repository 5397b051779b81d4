"""A tournament's jobs. Every message has a nonce, so a job that is run again after a kill posts nothing twice."""

import logging
from dataclasses import replace
from functools import partial

import discord
from discord.http import Route

from bot.chat.core.calling import call_people, retry_if_unheard
from bot.chat.core.context import JobHandler, ServingClient
from bot.chat.core.delivery import describe_failure
from bot.chat.core.messenger import Messenger, Sent, is_refusal, maybe_sent_since, nonce_of
from bot.chat.core.retries import Patience, retry_board, retry_notice
from bot.chat.core.screen import Screen
from bot.chat.tournaments.knockout_screens import thread_name, thread_starter, thread_welcome
from bot.chat.tournaments.news_screens import announcement, call_screen, put_off_screen
from bot.chat.tournaments.places import next_places, places_to_try
from bot.chat.tournaments.roles import change_role
from bot.chat.tournaments.server_events import list_event
from bot.chat.tournaments.standing import standing
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.languages import speaking
from bot.service.core.log_errors import TryLater
from bot.service.tournaments.jobs import (
    ADVANCE_JOB,
    ANNOUNCE_JOB,
    CALL_JOB,
    COPY,
    EVENT_JOB,
    ROLE_JOB,
    copy_job,
)
from db.core.records import Job

HAS_A_THREAD = 160004
ATTEMPTS_AT_THREADS = 4  # After that the games begin in the channel, rather than wait for Discord.
ARCHIVE_AFTER_MINUTES = 4320  # As long as the longest turn.

log = logging.getLogger(__name__)


async def show_standing(client: ServingClient, tournament: Tournament) -> int | None:
    """Posts or redraws the public message, and returns its id. None if Discord refuses."""
    return await _show_in(client, Messenger(client), tournament, tournament.channel_id)


async def _show_in(client: ServingClient, messenger: Messenger, tournament: Tournament, channel_id: int) -> int | None:
    with speaking(await client.service.account.shared_language(tournament.guild_id)):
        screen = await standing(client, tournament)
    old_id = tournament.message_id if channel_id == tournament.channel_id else None
    nonce = nonce_of("standing", tournament.id, channel_id, tournament.message_id)
    if (sent := await messenger.edit_or_post(channel_id, old_id, screen, nonce)) is None:
        return None
    if sent.message_id != old_id:
        await client.service.relocating.move_standing(tournament.id, channel_id, sent.message_id)
    return sent.message_id


async def update_standing(client: ServingClient, job: Job, tournament_id: int) -> int | None:
    tournament, messenger = await client.service.tournaments.read_for(tournament_id, None), Messenger(client)
    async for channel_id in places_to_try(client.service, tournament, job, messenger):
        if message_id := await _show_in(client, messenger, tournament, channel_id):
            # A nonce may have brought back an older message from before a kill.
            return None if message_id == tournament.message_id else client.service.store.now()
    retry_board(job, messenger.refused, Patience.A_DAY)
    return None


async def _announce(client: ServingClient, job: Job) -> None:
    service, messenger = client.service, Messenger(client, maybe_sent_since=maybe_sent_since(job))
    tournament = await service.tournaments.read_for_announcement(int(job.key.removesuffix(COPY)))
    if tournament.stage != job.payload["stage"]:
        return
    with speaking(await service.account.shared_language(tournament.guild_id)):
        screen = put_off_screen(tournament) if tournament.stage is Stage.OPEN else announcement(tournament)

    async def post(channel_id: int, what: Screen) -> Sent | None:
        nonce = nonce_of("news", tournament.id, tournament.stage, tournament.plan.starts_at, channel_id)
        return await messenger.send(channel_id, what, nonce)

    others = await next_places(service, tournament, tournament.channel_id)
    if job.key.endswith(COPY):
        if others and not await post(others[0], replace(screen, mention=None)):
            retry_notice(job)
        return
    async for channel_id in places_to_try(service, tournament, job, messenger):
        if await post(channel_id, screen):
            if tournament.champion and others and channel_id not in others:
                await service.store.schedule(copy_job(tournament, service.store.now()))
            return
    raise TryLater("a tournament's announcement was refused")


async def _call_entrants(client: ServingClient, job: Job) -> int | None:
    service = client.service
    tournament = await service.tournaments.read(int(job.key))
    if (tournament.stage, tournament.plan.starts_at) != (job.payload["stage"], job.payload["starts_at"]):
        return None
    if service.store.now() < job.payload["at"]:  # The system's clock has been set back.
        return int(job.payload["at"])
    recipients, language = (
        await service.tournaments.whom_to_call(tournament),
        await service.account.shared_language(tournament.guild_id),
    )
    messenger = Messenger(client, maybe_sent_since=maybe_sent_since(job))
    news, nonce = partial(call_screen, tournament), ("call", tournament.id, tournament.stage, tournament.plan.starts_at)
    posted = await call_people(messenger, tournament.channel_id, language, recipients, news, *nonce)
    await retry_if_unheard(service, job, recipients, posted)
    return None


async def _advance(client: ServingClient, job: Job) -> int | None:
    if job.attempts > ATTEMPTS_AT_THREADS:
        return await client.service.referee.advance(job)
    return await client.service.referee.advance(job, partial(_open_thread, client))


async def _open_thread(client: ServingClient, tournament: Tournament, number: int) -> int | None:
    """A thread that begins at a message has that message's id, so it too is made only once."""
    if tournament.bracket is None or not await _can_have_threads(client, tournament.channel_id):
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


async def _can_have_threads(client: ServingClient, channel_id: int) -> bool:
    """A thread, a forum's post and a voice channel's chat cannot."""
    try:
        channel = await client.http.request(Route("GET", "/channels/{channel_id}", channel_id=channel_id))
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        return False
    return channel["type"] in (discord.ChannelType.text.value, discord.ChannelType.news.value)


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


JOBS: dict[str, JobHandler] = {
    ADVANCE_JOB: _advance,
    ANNOUNCE_JOB: _announce,
    CALL_JOB: _call_entrants,
    EVENT_JOB: list_event,
    ROLE_JOB: change_role,
}
