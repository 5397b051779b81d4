"""Keeps a party's public message current, and calls the players of slow rounds."""

from functools import partial

from bot.chat.core.calling import call_people, retry_if_unheard
from bot.chat.core.context import JobHandler, ServingClient
from bot.chat.core.messenger import Messenger, Refused, maybe_sent_since, nonce_of
from bot.chat.core.retries import Patience, retry_board
from bot.chat.party import screens
from bot.chat.party.present import public_party
from bot.game.match.states import Status
from bot.service.core.views import Channel
from bot.service.party.jobs import PARTY_NOTICE_JOB
from bot.service.party.messages import PartyState
from db.core.records import Job


async def update_party(client: ServingClient, job: Job, party: PartyState) -> None:
    """Posts or redraws its message, and removes what is stale."""
    service, view, board = client.service, party.view, party.board
    channel_id = board.channel_id if board else job.payload.get("post_in")
    if not channel_id:
        return
    messenger = Messenger(client, await service.boards.tokens(view.id))
    if board is None or not service.party_messages.is_current(view, board):
        async with service.holds.showing(job, view.id, party.seats_in_channel):
            await _draw(client, job, messenger, party, Channel(channel_id, party.guild_id))
    stale = await service.party_messages.stale(view)
    for post in stale:
        await messenger.remove(post.channel_id, post.message_id)
    await service.boards.forget_posts(view.id, stale)


async def _draw(client: ServingClient, job: Job, messenger: Messenger, party: PartyState, channel: Channel) -> None:
    """A message that has been deleted is posted again, unless nothing came of the party."""
    messages = client.service.party_messages
    view, screen = await public_party(client.service, client.picture_queue.draw, party.view.id, party.guild_id)
    old_id = party.board.message_id if party.board else None
    may_post = view.status is not Status.VOID
    nonce = nonce_of("party", view.id, old_id)
    sent = await messenger.edit_or_post(channel.id, old_id, screen, nonce, may_post=may_post)
    if sent and sent.message_id == old_id:
        messages.note_shown(view, sent.message_id)
    elif sent:
        await messages.note(view, channel, sent.message_id, sent.token)
    elif may_post or (old_id and messenger.refused is not Refused.MESSAGE_GONE):
        retry_board(job, messenger.refused, Patience.AN_HOUR)


async def _call_players(client: ServingClient, job: Job) -> None:
    service = client.service
    party = await service.party_messages.state(int(job.key))
    if party is None or party.board is None or party.view.progress != job.payload["moment"]:
        return
    view, channel_id = party.view, party.board.channel_id
    recipients = await service.party_upkeep.whom_to_call(view.id)
    messenger = Messenger(client, await service.boards.tokens(view.id), maybe_sent_since(job))
    language = await service.account.shared_language(party.guild_id)
    async with service.holds.showing(job, view.id, party.awaited):
        notice = partial(screens.notice_screen, view)
        posted = await call_people(messenger, channel_id, language, recipients, notice, view.id, view.progress)
    for sent in posted:
        await service.party_messages.note_notice(view, *sent)
    await retry_if_unheard(service, job, recipients, posted)


JOBS: dict[str, JobHandler] = {PARTY_NOTICE_JOB: _call_players}
