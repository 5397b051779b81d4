"""Redraws the boards that a move has outdated: the public one, and the other players' private ones."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import cast

from bot.chat.board.layout import NO_EXTRAS, Extras
from bot.chat.core.context import Feature, ServingClient
from bot.chat.core.messenger import Messenger
from bot.chat.core.screen import Screen
from bot.chat.live.reactions import with_reactions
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
from bot.service.core.errors import NoGame
from bot.service.core.preferences import language_of, style_of
from bot.service.core.views import HostedView
from bot.service.live.private_boards import PRIVATE_BOARDS_JOB, OutdatedBoard
from bot.service.live.public_boards import BOARD_JOB
from bot.service.tournaments.jobs import OF_A_TOURNAMENT
from db.core.records import Job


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
    outdated = await client.service.private_boards.outdated(int(job.key))
    # Side by side, since each token has a rate limit of its own.
    for failure in await asyncio.gather(*(_redraw(client, job, each) for each in outdated), return_exceptions=True):
        if failure:
            raise failure


async def _redraw(client: ServingClient, job: Job, outdated: OutdatedBoard) -> None:
    service, board, view = client.service, outdated.board, outdated.view
    profile = await service.store.profile(board.player_id)
    style = style_of(profile, await service.store.servers.settings(outdated.guild_id))
    with speaking(language_of(profile)):
        if isinstance(view, PartyView):
            screen = await private_party(client.picture_queue.draw, view, style)
            if view.is_last_call and outdated.shown == view.progress:  # They may have tapped a row already.
                screen = replace(screen, keeps_buttons=True)
        else:
            screen = await _match_screen(client, Snapshot(view, style), outdated)
        screen = await with_reactions(service, view, screen)
    async with service.holds.showing(job, view.id, [] if view.seat is None else [view.seat]):
        await Messenger(client).edit_privately(board.token, screen)
    await service.private_boards.note_redrawn(board)


async def _match_screen(client: ServingClient, snapshot: Snapshot, outdated: OutdatedBoard) -> Screen:
    """A lobby duel that the rival left gives way to the one that took its place."""
    service, extras = client.service, NO_EXTRAS
    if replacement_id := replacement_of(snapshot.view):
        with suppress(NoGame):
            replacement = await service.onlookers.look(Viewer(outdated.board.player_id), replacement_id)
            snapshot = snapshot._replace(view=cast(HostedView, replacement))
            extras = Extras(heading=[translate(RIVAL_LEFT)])
    return await own_board(service, client.picture_queue.draw, snapshot, outdated.guild_id, extras)


FEATURE = Feature([], {}, {BOARD_JOB: update_board, PRIVATE_BOARDS_JOB: redraw_private_boards})
