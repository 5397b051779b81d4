"""Redraws the boards that a move has outdated: the public one, and the other players' private ones."""

import asyncio
from typing import cast

from bot.chat.board.layout import NO_EXTRAS, Extras
from bot.chat.core.context import Feature, ServingClient
from bot.chat.core.messenger import Messenger
from bot.chat.core.screen import Screen
from bot.chat.party.jobs import update_party
from bot.chat.party.present import private_party
from bot.chat.play.present import own_board
from bot.chat.tournaments.jobs import update_standing
from bot.game.lobby.duels import replacement_of
from bot.game.match.viewers import Viewer
from bot.game.party.view import PartyView
from bot.i18n.languages import speaking
from bot.i18n.messages import translate
from bot.render.lobby import RIVAL_LEFT
from bot.service.core.actor import Snapshot
from bot.service.core.hosted import HostedGame
from bot.service.core.preferences import language_of, style_of
from bot.service.core.views import HostedView
from bot.service.live.private_boards import PRIVATE_BOARDS_JOB
from bot.service.live.public_boards import BOARD_JOB
from bot.service.tournaments.jobs import OF_A_TOURNAMENT
from db.core.records import Job
from db.live.records import PrivateBoard


async def update_board(client: ServingClient, job: Job) -> int | None:
    """The public message of a match, a party or a tournament."""
    service = client.service
    if job.game_id is None:
        return await update_standing(client, job, int(job.key.removeprefix(OF_A_TOURNAMENT)))
    if match := await service.boards.state(job.game_id):
        await client.board_keeper.update(job, match)
    elif party := await service.party_messages.state(job.game_id):
        await update_party(client, job, party)
    return None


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
            screen = await _match_screen(client, Snapshot(view, style), board.player_id)
    async with service.holds.showing(job, game.id, [view.seat or 0]):
        await Messenger(client).edit_privately(board.token, screen)
    await service.private_boards.note_redrawn(board)


async def _match_screen(client: ServingClient, snapshot: Snapshot, player_id: int) -> Screen:
    """A lobby duel that the rival left gives way to the one that took its place."""
    service, extras = client.service, NO_EXTRAS
    if (replacement_id := replacement_of(snapshot.view)) and (match := await service.store.load(replacement_id)):
        extras = Extras(heading=[translate(RIVAL_LEFT)])
        snapshot = snapshot._replace(view=cast(HostedView, service.onlookers.view(match, Viewer(player_id))))
    return await own_board(service, client.picture_queue.draw, snapshot, extras)


FEATURE = Feature([], {}, {BOARD_JOB: update_board, PRIVATE_BOARDS_JOB: redraw_private_boards})
