"""The jobs that keep players informed: notices, and public boards."""

from functools import partial

from bot.chat.core.context import Feature, ServingClient
from bot.chat.core.messenger import Messenger, Sent
from bot.chat.duels.notice_screens import notice_screen
from bot.i18n.languages import speaking
from bot.service.live.notices import NOTICE_JOB, Notice
from bot.service.live.public_boards import BOARD_JOB
from db.core.records import Job


async def deliver_notice(client: ServingClient, job: Job) -> int | None:
    return await client.service.notices.deliver(job, partial(_send, client))


async def _send(client: ServingClient, notice: Notice) -> Sent | None:
    with speaking(notice.language):
        screen = notice_screen(notice)
    messenger = Messenger(client, await client.service.boards.tokens(notice.view.id))
    dm = await messenger.open_dm(notice.player_id) if notice.by_dm else None
    for channel_id in [dm, *notice.channel_ids] if dm else notice.channel_ids:
        since = notice.maybe_sent_since
        if since and (sent := await messenger.find(channel_id, since, notice.player_id, screen.blocks[-1])):
            return sent
        if sent := await messenger.send(channel_id, screen, notice.nonce):
            return sent
    return None


async def update_board(client: ServingClient, job: Job) -> None:
    await client.board_keeper.update(job)


FEATURE = Feature([], {}, {BOARD_JOB: update_board, NOTICE_JOB: deliver_notice})
