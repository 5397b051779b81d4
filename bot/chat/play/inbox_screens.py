"""A player's live games and challenges as a list, with those that wait for them first."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Screen, custom_id, in_rows, page_buttons
from bot.chat.duels.notice_screens import board_link
from bot.chat.play.questions import play_now_button
from bot.game.match.states import Status, other_seat
from bot.i18n.messages import _
from bot.render.core.words import game_summary, rules_summary
from bot.service.core.hosted import (
    HostedView,
)
from db.live.records import Post

GAMES_PER_PAGE = 10


def inbox_screen(views: Sequence[HostedView], boards: Mapping[int, Post | None], channel_id: int, page: int) -> Screen:
    if not views:
        return Screen([_("You have no live games. Start one with `/start`.")], [[play_now_button()]], in_place=True)
    pages = -(-len(views) // GAMES_PER_PAGE)
    page = min(page, pages)
    listed = list(enumerate(views, 1))[(page - 1) * GAMES_PER_PAGE : page * GAMES_PER_PAGE]
    entries = [
        f"{number}. {_headline(view)}\n-# {_where(view, boards.get(view.id), channel_id)}" for number, view in listed
    ]
    opening = [_open_button(view, number, channel_id) for number, view in listed]
    leaving = [_leave_button(view, number) for number, view in listed]
    rows = [*in_rows(opening), *in_rows(leaving), *page_buttons(page, pages, "inbox")]
    return Screen([f"**{_('Your live games')}**", *entries], rows, in_place=True)


def _headline(view: HostedView) -> str:
    if not view.kind.two_players:
        return game_summary(view)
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
        return f"{rules_summary(view.rules)} {place}"
    if own_channel == channel_id:
        return _("In this channel")
    return f"<#{own_channel}>" if own_channel else _("On the web board")


def _open_button(view: HostedView, number: int, channel_id: int) -> Button:
    if view.status is Status.CHALLENGE:
        label = _("Accept {number}", number=number)
        return Button(label, custom_id("accept", view.id), ButtonStyle.success, disabled=not view.awaits(view.seat))
    is_here = view.channel_id == channel_id
    label = _("Resume {number}", number=number) if is_here else _("Move {number} here", number=number)
    return Button(label, custom_id("move", view.id), ButtonStyle.primary)


def _leave_button(view: HostedView, number: int) -> Button:
    if view.status is not Status.CHALLENGE:
        return Button(_("Resign {number}", number=number), custom_id("quit", view.id))
    label = _("Decline {number}", number=number) if view.awaits(view.seat) else _("Withdraw {number}", number=number)
    return Button(label, custom_id("withdraw", view.id))
