"""Redraws the private boards that somebody else's move has outdated."""

import asyncio

from bot.chat.core.context import Feature, ServingClient
from bot.chat.core.messenger import Messenger
from bot.chat.party.present import private_party
from bot.chat.play.present import own_board
from bot.game.match.viewers import Viewer
from bot.game.party.view import PartyView
from bot.i18n.languages import speaking
from bot.service.core.actor import Snapshot
from bot.service.core.hosted import HostedGame, HostedView
from bot.service.core.preferences import language_of, style_of
from bot.service.live.private_boards import PRIVATE_BOARDS_JOB
from db.core.records import Job
from db.live.records import PrivateBoard


async def redraw_private_boards(client: ServingClient, job: Job) -> None:
    game, boards = await client.service.private_boards.outdated(int(job.key))
    if game is None:
        return
    # Side by side, since each token has a rate limit of its own.
    for failure in await asyncio.gather(*(_redraw(client, job, game, each) for each in boards), return_exceptions=True):
        if failure:
            raise failure


async def _redraw(client: ServingClient, job: Job, game: HostedGame, board: PrivateBoard) -> None:
    service = client.service
    view, profile = service.onlookers.view(game, Viewer(board.player_id)), await service.store.profile(board.player_id)
    place = view.presences[view.seat].channel if isinstance(view, HostedView) else None
    style = style_of(profile, await service.store.servers.settings(place.guild_id if place else game.guild_id))
    with speaking(language_of(profile)):
        if isinstance(view, PartyView):
            screen = await private_party(client.picture_queue.draw, view, style)
        else:
            screen = await own_board(service, client.picture_queue.draw, Snapshot(view, style))
    async with service.holds.showing(job, game.id, [view.seat or 0]):
        await Messenger(client).edit_privately(board.token, screen)
    await service.private_boards.note_redrawn(board)


FEATURE = Feature([], {}, {PRIVATE_BOARDS_JOB: redraw_private_boards})
