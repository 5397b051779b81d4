"""Chooses the screen for a game, and who sees it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.accounts.web_link import web_button
from bot.chat.board.grids import small
from bot.chat.board.keypad import aimed_cells, own_aim
from bot.chat.board.layout import NO_EXTRAS, PRIVATELY, Extras, Posting
from bot.chat.board.screens import board_screen
from bot.chat.core.context import Call, ServingClient
from bot.chat.core.links import invite_button
from bot.chat.core.names import plain_name
from bot.chat.core.private_boards import kept_up
from bot.chat.core.screen import Attachment, Button, Screen, say
from bot.chat.daily.screens import result_lines, result_rows
from bot.chat.duels import screens as duel
from bot.chat.live.reactions import with_reactions
from bot.chat.play.inbox_screens import Entry, game_entry, inbox_screen, party_entry
from bot.chat.play.onwards import onward_rows, reaction_rows, report_rows, rival_rows
from bot.chat.tournaments.race_screens import waiting_entry
from bot.chat.tournaments.standing import with_tournament
from bot.chat.training.achievements import winners_lines
from bot.game.match.kinds import RACE
from bot.game.match.states import Ending, Status, other_seat
from bot.game.match.view import MatchView
from bot.render.duels import shows_grids
from bot.render.pictures.board import board_picture
from bot.render.pictures.drawing.picture import Picture
from bot.render.play.report import player_sections
from bot.render.standings.ratings import rating_lines, stakes_line
from bot.service.core.actor import Snapshot, Style
from bot.service.core.views import HostedView
from bot.service.live.public_boards import board_for
from bot.service.service import Service

Draw = Callable[[Callable[[], Picture]], Awaitable[Attachment]]


async def present(
    call: Call,
    snapshot: Snapshot,
    *,
    notify: bool = False,
    extras: Extras = NO_EXTRAS,
    anew: bool = False,
    remark: str = "",
    aside: Screen | None = None,
) -> Screen:
    """The game at its own visibility.

    In a duel, `notify` mentions the player who is waited for. `anew` leaves the pressed message as it is. A `remark`
    is for the player alone, and an `aside` is a second message after a public board.
    """
    view = snapshot.view
    if not await is_shown_in_public(call, view):
        extras = extras.with_lines(small(remark)) if remark else extras
        return await _own_board(call, snapshot, extras, Posting(in_place=not anew))
    notifies = notify and view.kind.two_players
    posting = Posting(
        private=False,
        in_place=call.pressed_in_public and not anew,
        mention=await call.service.notices.whom_to_mention(view, call.actor) if notifies else None,
        aside=say(remark) if remark else aside,
        board_of=view,
    )
    with call.in_public():
        if view.kind.two_players:
            return await _duel_board(call.service, call.draw, view, extras, posting)
        return await _own_board(call, snapshot, extras, posting)


async def present_privately(call: Call, snapshot: Snapshot, *, extras: Extras = NO_EXTRAS) -> Screen:
    """The game with the player's own ships."""
    return await with_reactions(call.service, snapshot.view, await _own_board(call, snapshot, extras, PRIVATELY))


async def present_again(call: Call, snapshot: Snapshot) -> Screen:
    """For a player who asks to see their game: in a duel that is the private view."""
    if snapshot.view.kind.two_players:
        return await present_privately(call, snapshot)
    return await present(call, snapshot)


async def present_as_pressed(call: Call, snapshot: Snapshot) -> Screen:
    """For a change that needs no new public board: it shows in the message that was pressed, if it may."""
    if call.pressed_in_public and not snapshot.view.kind.two_players:
        return await present(call, snapshot)
    return await present_privately(call, snapshot)


async def shared_board(client: ServingClient, view: HostedView) -> Screen:
    """A duel's public board, from outside an interaction."""
    return await _duel_board(client.service, client.picture_queue.draw, view, NO_EXTRAS, duel.IN_PUBLIC)


def private_controls(service: Service, view: MatchView) -> list[Button]:
    return [web_button(view.id)] if service.sign_in.web_url else []


async def present_inbox(call: Call, page: int = 1) -> Screen:
    return inbox_screen(await inbox_entries(call), page)


async def inbox_entries(call: Call) -> list[Entry]:
    """Those that wait for the player come first. A race or a league has one entry for all its boards."""
    races = [waiting_entry(*each) for each in await call.service.tournaments.with_boards_left(call.actor.id)]
    views, parties = await call.service.games.inbox(call.actor), await call.service.parties.unfinished(call.actor)
    boards = await asyncio.gather(*map(call.service.boards.of, views))
    games = (
        game_entry(view, board_for(view, posts), call.actor.channel_id)
        for view, posts in zip(views, boards, strict=True)
        if view.kind is not RACE
    )
    return sorted([*races, *map(party_entry, parties), *games], key=lambda entry: not entry.awaits)


async def is_shown_in_public(call: Call, view: HostedView) -> bool:
    """A duel has a board wherever one of its players plays it."""
    if not view.kind.two_players or not view.public:
        return view.public
    here = call.actor.channel_id
    if call.pressed_in_public or any(presence.channel_id == here for presence in view.presences):
        return True
    boards = await call.service.boards.of(view)
    return not boards or any(board.channel_id == here for board in boards)


async def _own_board(call: Call, snapshot: Snapshot, extras: Extras, posting: Posting) -> Screen:
    view = snapshot.view
    screen = await own_board(call.service, call.draw, snapshot, call.actor.guild_id, extras, posting)
    await call.service.games.note_seen(view)
    waits_on_rival = not view.at_own_pace or other_seat(view.seat) in view.still_placing
    if view.kind.two_players and not view.public and not view.status.is_over and waits_on_rival:
        return kept_up(call, screen, view.id, view.screen_progress)
    return screen


async def own_board(
    service: Service,
    draw: Draw,
    snapshot: Snapshot,
    guild_id: int | None,
    extras: Extras = NO_EXTRAS,
    posting: Posting = PRIVATELY,
) -> Screen:
    """`guild_id` is the server where the player is looking."""
    view, picture = snapshot.view, None
    if view.kind.two_players:
        board = board_for(view, await service.boards.of(view)) if view.public else None
        extras = extras.with_lines(*duel.private_lines(view, board))
    if view.status.is_over:
        extras = await _with_results(service, view, guild_id, extras)
    elif posting.private:
        extras = extras._replace(controls=private_controls(service, view))
    if view.kind.has_stakes and not (view.public or view.target.chart.fired or view.status.is_over):
        extras = extras.with_lines(small(stakes_line(view, await service.standings.stakes(view), plain_name)))
    extras = extras.with_rows(*rival_rows(view))
    extras = await with_tournament(service, view, extras)
    if snapshot.style is Style.PICTURE:
        picture = await draw(partial(board_picture, player_sections(view), own_aim(view)))
    return board_screen(snapshot, picture, extras, posting)


async def _with_results(service: Service, view: HostedView, guild_id: int | None, extras: Extras) -> Extras:
    """What a game that is over has earned."""
    result = await service.results.of(view, guild_id)
    if result.daily:
        extras = extras.with_lines(*result_lines(view, result.daily)).with_rows(*result_rows(result.daily))
    if view.kind.rated:
        extras = extras.with_lines(*rating_lines(view, result.rating_changes, plain_name))
    extras = extras.with_lines(*winners_lines(view, result.achievements))
    has_site = service.sign_in.web_url is not None
    return extras.with_rows(*onward_rows(view, offers_a_link=has_site and result.offers_a_link))


async def _duel_board(service: Service, draw: Draw, view: HostedView, extras: Extras, posting: Posting) -> Screen:
    style, picture = await service.duels.board_style(view), None
    if view.status.is_over:
        extras = await _with_results(service, view, view.guild_id, extras)
        extras = extras.with_rows(*reaction_rows(view))
    elif view.status in (Status.CHALLENGE, Status.PLACING):
        extras = extras.with_lines(small(stakes_line(view, await service.standings.stakes(view), plain_name)))
    if view.status is Status.CHALLENGE and service.sign_in.web_url:
        extras = extras.with_rows([invite_button(view.id)])
    if view.ending in (Ending.DECLINED, Ending.WITHDRAWN) and all(seat.person for seat in view.seats):
        extras = extras.with_rows(*report_rows(view))
    extras = await with_tournament(service, view, extras)
    if style is Style.PICTURE and shows_grids(view):
        sections = duel.public_report(view, write_name=str).sections
        picture = await draw(partial(board_picture, sections, aimed_cells(view)))
    return duel.duel_screen(view, style=style, picture=picture, extras=extras, posting=posting)
