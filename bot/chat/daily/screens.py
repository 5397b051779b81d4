"""The daily board as messages."""

from discord import ButtonStyle

from bot.chat.board.layout import Extras
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Row, Screen, custom_id
from bot.game.errors import known
from bot.game.match.view import History, MatchView
from bot.i18n.messages import _
from bot.render.daily import daily_summary, emoji_line, public_puzzle_name, puzzle_name, titled_result
from bot.service.daily.days import DailyResult


def play_today_button(*marks: object) -> Button:
    """`marks` do nothing when it is pressed. They let a message be recognised later."""
    # Translators: a button that opens today's daily board.
    return Button(_("Play today's"), custom_id("daily", *marks), ButtonStyle.primary)


def result_lines(view: MatchView, result: DailyResult) -> list[str]:
    lines = [f"**{daily_summary(view, result)}**"]
    if not view.target.ships:
        lines.append(_("The fleet stays hidden until the day is over."))
    if result.next_is_ready:
        return [*lines, _("Today's board is ready.")]
    return [*lines, _("Next board: {when}.", when=f"<t:{result.next_at}:R>")]


def result_rows(result: DailyResult) -> list[Row]:
    return [[play_today_button()]] if result.next_is_ready else []


def shared_puzzle(history: History, result: DailyResult) -> Screen:
    view = history.view
    summary = titled_result(public_puzzle_name(known(view.day)), view, result)
    blocks = [f"**{plain_name(view.seats[0].name)}**", summary, emoji_line(history)]
    return Screen(blocks, [[play_today_button()]], private=False)


def overdue_extras(view: MatchView) -> Extras:
    """For the board of a puzzle from an earlier day: a way past it."""
    notice = _("**{puzzle}** is unfinished. Finish it, then `/daily` brings today's.", puzzle=puzzle_name(view))
    give_up = Button(_("Give up and play today's"), custom_id("today", view.id), ButtonStyle.danger)
    return Extras(heading=[notice], rows=[[give_up]])
