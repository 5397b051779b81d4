"""Keeps a party's public message current, and calls the players of slow rounds."""

from functools import partial

from bot.chat.core.calling import call_people
from bot.chat.core.context import JobHandler, ServingClient
from bot.chat.core.messenger import REFUSALS_OUTWAITED, Messenger, Refused, maybe_sent_since, nonce_of
from bot.chat.party import screens
from bot.chat.party.present import public_party
from bot.game.match.states import Status
from bot.service.core.hosted import Channel, HostedParty
from bot.service.core.log_errors import TryLater
from bot.service.jobs.holds import OutOfReach
from bot.service.jobs.scheduler import PROMPT_ATTEMPTS
from bot.service.party.jobs import PARTY_BOARD_JOB, PARTY_NOTICE_JOB
from db.core.records import Job
from db.live.records import Post


async def _redraw(client: ServingClient, job: Job) -> None:
    service = client.service
    board, party = (
        await service.party_messages.board(job.game_id or 0),
        await service.store.load_party(job.game_id or 0),
    )
    channel_id = board.channel_id if board else job.payload.get("post_in")
    if party is None or not channel_id:
        return
    messenger = Messenger(client, await service.boards.tokens(party.id))
    if board is None or not service.party_messages.is_current(party, board):
        async with service.holds.showing(job, party.id, set(party.people) - set(party.invited)):
            is_shown = await _show(client, messenger, party, Channel(channel_id, party.guild_id), board)
            if not is_shown and messenger.refused is not Refused.CHANNEL_GONE and job.attempts <= PROMPT_ATTEMPTS:
                raise OutOfReach("a party's message was refused")
    stale = await service.party_messages.stale(party)
    for post in stale:
        await messenger.remove(post.channel_id, post.message_id)
    await service.boards.forget_posts(party.id, stale)


async def _show(
    client: ServingClient, messenger: Messenger, party: HostedParty, channel: Channel, board: Post | None
) -> bool:
    """One that has been deleted is posted again, unless nothing came of the party."""
    view, screen = await public_party(client.service, client.picture_queue.draw, party.id, party.guild_id)
    if board and await messenger.edit(channel.id, board.message_id, screen):
        client.service.party_messages.note_shown(view, board.message_id)
        return True
    if board and messenger.refused is not Refused.MESSAGE_GONE:
        return False
    if view.status is Status.VOID:
        return True
    if sent := await messenger.send(channel.id, screen, nonce_of("party", party.id, board and board.message_id)):
        await client.service.party_messages.note(view, channel, sent.message_id, sent.token)
    return sent is not None


async def _call_players(client: ServingClient, job: Job) -> None:
    service = client.service
    party, board = await service.store.load_party(int(job.key)), await service.party_messages.board(int(job.key))
    if party is None or board is None or party.progress != job.payload["moment"]:
        return
    recipients, view = await service.party_upkeep.whom_to_call(party), await service.parties.in_public(party.id)
    messenger, language = (
        Messenger(client, await service.boards.tokens(party.id), maybe_sent_since(job)),
        await service.account.shared_language(party.guild_id),
    )
    async with service.holds.showing(job, party.id, party.awaited):
        notice = partial(screens.notice_screen, view)
        posted = await call_people(messenger, board.channel_id, language, recipients, notice, party.id, party.progress)
    for sent in posted:
        await service.party_messages.note_notice(party, *sent)
    if recipients.by_mention and not posted:
        await service.notices.note_missed(recipients.by_mention)
        if job.attempts <= REFUSALS_OUTWAITED:
            raise TryLater("a party's notice was refused")


JOBS: dict[str, JobHandler] = {PARTY_BOARD_JOB: _redraw, PARTY_NOTICE_JOB: _call_players}
