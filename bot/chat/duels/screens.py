"""A duel's one public message, and the lines of a player's private view."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.board.keypad import aimed_cells, my_fleet_button, place_button, ready_button
from bot.chat.board.layout import NO_EXTRAS, Extras, Posting, laid_out
from bot.chat.board.screens import board_buttons, how_to_fire
from bot.chat.core.names import mention_or_name, plain_name
from bot.chat.core.screen import Attachment, Button, Row, Screen, custom_id
from bot.chat.core.set_up import SetUp, start_button
from bot.chat.duels.notice_screens import board_link, open_game_button
from bot.game.board.rules import Opponent
from bot.game.match.states import PlayerKind, SeatNumber, Status, other_seat
from bot.game.match.view import MatchView
from bot.i18n.messages import _, ngettext, translate
from bot.render.core.titles import names_in
from bot.render.duels import (
    HOW_TO_HUNT,
    both_hunts,
    duel_heading,
    duel_report,
    hunt_done,
    recording_notes,
    rival_is_placing,
    shows_grids,
    why_no_result,
)
from bot.render.play.report import Report, aim_lines
from bot.service.core.actor import Style
from db.live.records import Post

IN_PUBLIC = Posting(private=False, in_place=False)


def duel_screen(
    seen: MatchView,
    *,
    style: Style = Style.TEXT,
    picture: Attachment | None = None,
    extras: Extras = NO_EXTRAS,
    posting: Posting = IN_PUBLIC,
) -> Screen:
    view = seen.without_hidden_ships()
    blocks = list(extras.heading)
    if shows_grids(view):
        blocks.append(small(duel_heading(view, [plain_name(seat.name) for seat in view.seats])))
    blocks += laid_out(public_report(view, plain_name), style, aimed_cells(view))
    blocks += [*_what_now(view), *extras.lines]
    return Screen(blocks, [*_buttons(view), *extras.rows], attachment=picture, **posting._asdict())


def public_report(seen: MatchView, write_name: Callable[[str], str]) -> Report:
    """The grid under fire comes first, and at the end the loser's."""
    view = seen.without_hidden_ships()
    news, sections, notes = duel_report(view, [write_name(seat.name) for seat in view.seats])
    shooter = view.turn if view.winner is None else view.winner
    if sections:
        sections = [sections[other_seat(shooter)], sections[shooter]]
    if view.status is Status.LIVE and not view.at_own_pace:
        news = aim_lines(view) or (news if view.recent else news + how_to_fire(view))
    return Report(news, sections, notes)


def _what_now(view: MatchView) -> list[str]:
    if view.status is Status.LIVE and view.at_own_pace:
        return [_("Each fires in private. The result appears here, at the latest {when}.", when=_when(view))]
    if view.status is Status.LIVE:
        return [_whose_turn(view)]
    if view.status is Status.PLACING:
        return [
            _("Place your ships or keep the random ones, then press Ready: time runs out {when}.", when=_when(view))
        ]
    if view.status is not Status.CHALLENGE:
        return []
    if not view.seats[1].is_open:
        expiry = _("{player}, the challenge expires {when}.", player=_mention(view, 1), when=_when(view))
    else:
        # Translators: {when} is such as "in 10 minutes".
        expiry = _("The challenge expires {when}.", when=_when(view))
    return [expiry, small(_("The challenger can withdraw with Decline."))]


def _buttons(view: MatchView) -> list[Row]:
    if view.status is Status.LIVE and view.at_own_pace:
        return [[open_game_button(view)]]
    if view.status is Status.PLACING:
        leave = Button(_("Resign"), custom_id("quit", view.id))
        return [[ready_button(view), place_button(view)], [my_fleet_button(view), leave]]
    if view.status is not Status.CHALLENGE:
        return board_buttons(view)
    accept = Button(_("Accept"), custom_id("accept", view.id), ButtonStyle.success)
    answers = [accept, Button(_("Decline"), custom_id("decline", view.id))]
    if view.at_own_pace:  # There is no step for that afterwards.
        answers.append(place_button(view))
    if not view.seats[1].is_open:
        return [answers]
    practice = SetUp(view.rules, Opponent.NORMAL, public=False)
    return [answers, [start_button(_("Play the computer meanwhile"), practice, ButtonStyle.secondary)]]


def private_lines(view: MatchView, board: Post | None) -> list[str]:
    names = names_in(view, plain_name)
    if view.status is Status.VOID:
        return [why_no_result(view, names)]
    if view.status is Status.FINISHED:
        return [*both_hunts(view, names), *map(small, recording_notes(view, names))]
    if view.kind.recorded:
        return [small(note) for note in recording_notes(view, names)]
    if other_seat(view.seat) in view.still_placing:
        return [rival_is_placing(view, names)]
    if view.status is Status.LIVE and view.at_own_pace:
        return _hunt_lines(view)
    if view.status is Status.LIVE:
        link = board_link(board) if view.awaits(view.seat) else None  # The keys that fire are only there.
        return [_whose_turn(view), link] if link else [_whose_turn(view)]
    if view.status is not Status.PLACING:
        return []
    is_ready = view.seats[view.seat].ready
    if view.from_lobby:
        if is_ready:
            fallback = _("If your rival is not ready {when}, you get a recording.", when=_when(view))
            return [bold(_("You are ready.")), fallback]
        return [bold(_("Your opponent is here. Press Ready.")), _("Time runs out {when}.", when=_when(view))]
    return [_("You are ready.")] if is_ready else [_("Press Ready: time runs out {when}.", when=_when(view))]


def _hunt_lines(view: MatchView) -> list[str]:
    if not view.awaits(view.seat):
        rival = plain_name(view.seats[other_seat(view.seat)].name)
        result = _(
            "I will tell you the result when {rival} has played, at the latest {when}.", rival=rival, when=_when(view)
        )
        return [bold(hunt_done(view)), result]
    if view.target.chart.fired:
        return []
    return [translate(HOW_TO_HUNT), small(_("Time runs out {when}.", when=_when(view)))]


def _whose_turn(view: MatchView) -> str:
    player, when = _mention(view, view.turn), _when(view)
    if view.volley_size == 1:
        return _("{player}'s turn. Time runs out {when}.", player=player, when=when)
    return ngettext(
        "{player}'s turn: {count} shot. Time runs out {when}.",
        "{player}'s turn: {count} shots. Time runs out {when}.",
        view.volley_size,
        player=player,
        when=when,
    )


def _when(view: MatchView) -> str:
    return f"<t:{view.deadline}:R>"


def _mention(view: MatchView, seat: SeatNumber) -> str:
    """A mention holds an id, which somebody from another server is not to learn."""
    if any(each.by_link and each.person and each.person.kind is PlayerKind.DISCORD for each in view.seats):
        return plain_name(view.seats[seat].name)
    return mention_or_name(view.seats[seat])
