"""Waiting for an opponent, keeping one away, and the ratings against strangers."""

from math import ceil

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.board.screens import rival_name
from bot.chat.core.screen import Button, Row, Screen, cancel_button, custom_id, page_buttons
from bot.chat.play.onwards import hub_button
from bot.chat.standings.screens import own_place_line, ranked_line
from bot.game.match.view import MatchView
from bot.i18n.messages import _, translate
from bot.render.lobby import BLOCK_QUESTION, REASONS
from bot.render.standings.tables import LOBBY_SMALL_PRINT, name_among_strangers, result_in
from bot.service.lobby.searching import Waiting
from bot.service.standings.leaderboards import PAGE_SIZE, Leaderboard


def lobby_buttons(find_label: str = "") -> Row:
    """For a screen that the board may replace."""
    find = Button(find_label or _("Find an opponent"), custom_id("find", "hub"), ButtonStyle.success)
    return [find, Button(_("Wait for a live rival"), custom_id("wait-live"))]


def waiting_screen(waiting: Waiting) -> Screen:
    until = _(
        "If somebody comes, this message becomes your board. The wait ends {when}.", when=f"<t:{waiting.until}:R>"
    )
    play = Button(_("Play a recording"), custom_id("find", "hub"), ButtonStyle.primary)
    stop = Button(_("Stop waiting"), custom_id("stop-waiting"))
    return Screen([bold(_("Waiting for a live rival…")), until], [[play, stop]], in_place=True)


def wait_over_screen() -> Screen:
    lines = [bold(_("Nobody came this time.")), _("You can play at once against a recording of somebody's game.")]
    return Screen(lines, [lobby_buttons(_("Play a recording")), [hub_button()]])


def ratings_screen(leaderboard: Leaderboard) -> Screen:
    query, page = leaderboard
    lines = [
        ranked_line(row._replace(name=name_among_strangers(row)), result_in(query, row.totals)) for row in page.rows
    ]
    blocks = [bold(_("Rating against strangers")), *(lines or [_("Nobody is on this leaderboard yet.")])]
    blocks += [own_place_line(leaderboard), small(translate(LOBBY_SMALL_PRINT))]
    pages = page_buttons(page.number, ceil(page.players / PAGE_SIZE), "lobby-ratings")
    return Screen(blocks, [*pages, [Button(_("Back"), custom_id("play", "back"))]], in_place=True)


def report_question(view: MatchView) -> Screen:
    return block_question(rival_name(view), custom_id("block", view.id))


def block_question(name: str, block_id: str) -> Screen:
    """A report's button adds its reason to `block_id`."""
    block = Button(_("Just block"), block_id, ButtonStyle.primary)
    reports = [
        Button(translate(label), custom_id(block_id, reason), ButtonStyle.danger) for reason, label in REASONS.items()
    ]
    return Screen([bold(name), translate(BLOCK_QUESTION)], [reports, [block, cancel_button()]])
