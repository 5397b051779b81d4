"""A player's live games and challenges as a list, with those that wait for them first."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.board.screens import rival_name
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Row, Screen, custom_id, page_buttons
from bot.chat.core.set_up import play_now_button
from bot.chat.duels.notice_screens import board_link
from bot.chat.play.onwards import hub_button
from bot.game.match.states import Status, other_seat
from bot.game.party.view import PartyView
from bot.i18n.formats import listed
from bot.i18n.messages import _
from bot.render.core.titles import game_name, game_terms
from bot.render.core.words import game_summary, guesses_so_far
from bot.render.party.words import name_in_party, party_title
from bot.service.core.views import HostedView
from db.live.records import Post

GAMES_PER_PAGE = 5


class Entry(NamedTuple):
    headline: str
    where: str
    awaits: bool
    open: Callable[[int], Button]  # Each is given the entry's number.
    leave: Callable[[int], Button]


def game_entry(view: HostedView, board: Post | None, channel_id: int) -> Entry:
    buttons = partial(_open_button, view, channel_id=channel_id), partial(_leave_button, view)
    return Entry(_headline(view), _where(view, board, channel_id), view.awaits(view.seat), *buttons)


def party_entry(view: PartyView) -> Entry:
    when = f"<t:{view.deadline}:R>"
    if view.awaits_viewer:
        headline = _("**Your pick** in a party. The round ends {when}.", when=when)
    else:
        headline = party_title(view)
    return Entry(
        headline,
        listed(name_in_party(view, player.seat, plain_name) for player in view.players),
        view.awaits_viewer,
        lambda number: Button(
            _("Resume {number}", number=number), custom_id("party-board", view.id), ButtonStyle.primary
        ),
        lambda number: Button(_("Leave {number}", number=number), custom_id("party-leave", view.id)),
    )


def inbox_screen(entries: Sequence[Entry], page: int) -> Screen:
    onwards = [Button(_("Finished games"), custom_id("history", 0, "all", 1)), hub_button()]
    if not entries:
        return Screen(
            [_("You have no live games. Start one with `/start`.")], [[play_now_button()], onwards], in_place=True
        )
    pages = -(-len(entries) // GAMES_PER_PAGE)
    page = min(page, pages)
    shown = list(enumerate(entries, 1))[(page - 1) * GAMES_PER_PAGE : page * GAMES_PER_PAGE]
    lines = [f"{number}. {entry.headline}\n-# {entry.where}" for number, entry in shown]
    rows: list[Row] = [
        [entry.open(number) for number, entry in shown],
        [entry.leave(number) for number, entry in shown],
    ]
    return Screen(
        [f"**{_('Your live games')}**", *lines], [*rows, *page_buttons(page, pages, "inbox"), onwards], in_place=True
    )


def _headline(view: HostedView) -> str:
    if not view.kind.two_players:
        return game_summary(view)
    if view.kind.recorded:
        title = listed([game_name(view, rival_name(view)), guesses_so_far(view)])
        return _("{game}. Time runs out {when}.", game=title, when=f"<t:{view.deadline}:R>")
    rival = view.seats[other_seat(view.seat)]
    values = {"rival": plain_name(rival.name), "when": f"<t:{view.deadline}:R>"}
    if view.status is Status.CHALLENGE:
        if view.awaits(view.seat):
            return _("**{rival} challenges you.** It expires {when}.", **values)
        if rival.is_open:
            return _("Your open challenge expires {when}.", **values)
        return _("Your challenge to {rival} expires {when}.", **values)
    if not view.awaits(view.seat):
        return _("Waiting for {rival}, whose time runs out {when}.", **values)
    if view.status is Status.PLACING:
        return _("**Get ready** against {rival}. Time runs out {when}.", **values)
    return _("**Your turn** against {rival}. Time runs out {when}.", **values)


def _where(view: HostedView, board: Post | None, channel_id: int) -> str:
    own_channel = view.channel_id
    if view.kind.two_players:
        place = board_link(board) or (f"<#{own_channel}>" if own_channel else "")
        return f"{game_terms(view)} {place}"
    if own_channel == channel_id:
        return _("In this channel")
    return f"<#{own_channel}>" if own_channel else _("On the site")


def _open_button(view: HostedView, number: int, channel_id: int) -> Button:
    if view.status is Status.CHALLENGE:
        label = _("Accept {number}", number=number)
        return Button(label, custom_id("accept", view.id), ButtonStyle.success, disabled=not view.awaits(view.seat))
    is_here = view.channel_id == channel_id or (not view.public and view.kind.two_players)
    label = _("Resume {number}", number=number) if is_here else _("Move {number} here", number=number)
    return Button(label, custom_id("move", view.id), ButtonStyle.primary)


def _leave_button(view: HostedView, number: int) -> Button:
    if view.status is not Status.CHALLENGE:
        return Button(_("Resign {number}", number=number), custom_id("quit", view.id))
    label = _("Decline {number}", number=number) if view.awaits(view.seat) else _("Withdraw {number}", number=number)
    return Button(label, custom_id("withdraw", view.id))
