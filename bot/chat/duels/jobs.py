"""The job that tells one player of a duel."""

from functools import partial

from bot.chat.core.context import Feature, ServingClient
from bot.chat.core.messenger import Messenger, Refused, Sent
from bot.chat.core.retries import may_outwait, retry_notice
from bot.chat.duels.notice_screens import notice_screen
from bot.game.match.kinds import KNOCKOUT
from bot.game.match.states import Status
from bot.i18n.languages import speaking
from bot.service.core.log_errors import TryLater
from bot.service.live.notices import NOTICE_JOB, Notice
from db.core.records import Job

_DM = None  # In place of a channel, since it is opened only if it is needed.


async def deliver_notice(client: ServingClient, job: Job) -> int | None:
    return await client.service.notices.deliver(job, partial(_send, client, job))


async def _send(client: ServingClient, job: Job, notice: Notice) -> Sent | None:
    """A refusal stops no clock, since playing needs no permission. A failure shows that Discord is in trouble."""
    view = notice.view
    awaits_board = view.kind is KNOCKOUT and notice.board is None and not view.status.is_over
    if awaits_board and may_outwait(job):
        raise TryLater("a notice has no board to link to yet")
    async with client.service.holds.showing(job, view.id, [view.seat]):
        sent = await _send_somewhere(client, notice)
    has_agreed_to_play = view.status is not Status.CHALLENGE
    if sent is None and has_agreed_to_play:
        await client.service.notices.note_missed([notice.player_id])
    if sent is None and awaits_board:
        raise TryLater("a notice was refused, and its players have no board either")
    if sent is None:
        retry_notice(job)
    return sent


async def _send_somewhere(client: ServingClient, notice: Notice) -> Sent | None:
    with speaking(notice.language):
        screen = notice_screen(notice)
    messenger = Messenger(client, await client.service.boards.tokens(notice.view.id), notice.maybe_sent_since)
    for place in [_DM, *notice.channel_ids] if notice.by_dm else notice.channel_ids:
        if (channel_id := place or await messenger.open_dm(notice.player_id)) is None:
            continue
        if sent := await messenger.send(channel_id, screen, notice.nonce):
            return sent
        if messenger.refused is Refused.CHANNEL_GONE and notice.board and notice.board.channel_id == channel_id:
            await client.board_keeper.check(notice.view, notice.board)
    return None


FEATURE = Feature([], {}, {NOTICE_JOB: deliver_notice})
