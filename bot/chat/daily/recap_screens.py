"""The daily recap as a message. It mentions nobody."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.board.grids import small
from bot.chat.core.names import plain_name
from bot.chat.core.screen import CONTENT_LIMIT, Screen
from bot.chat.daily.screens import play_today_button
from bot.chat.standings.screens import ranked_line, standard_board_note
from bot.game.standings.ranked import Unranked
from bot.i18n.formats import listed
from bot.i18n.messages import _, ngettext
from bot.render.core.words import guesses
from bot.render.daily import public_puzzle_name
from bot.render.standings.practice import practice_note
from bot.render.standings.tables import wins
from bot.service.daily.recaps import Recap
from db.daily.records import Solver

MOST_SCORES = 10


def recap_screen(recap: Recap) -> Screen:
    """As many solvers are named as fit without an embed, which would need one more permission."""
    scores = sorted({solver.guesses for solver in recap.solvers})[:MOST_SCORES]
    named = [solver for solver in recap.solvers if solver.guesses in scores]
    while named and _length(_blocks(recap, named)) > CONTENT_LIMIT:
        named.pop()
    return Screen(_blocks(recap, named), [[play_today_button(recap.day)]], private=False)


def _blocks(recap: Recap, named: Sequence[Solver]) -> list[str]:
    return [*(_puzzle_lines(recap, named) if recap.turnout.played else ()), *_week_lines(recap)]


def _puzzle_lines(recap: Recap, named: Sequence[Solver]) -> list[str]:
    played, solved, too_lucky = recap.turnout
    lines = ["### " + _("{puzzle}: yesterday's results", puzzle=public_puzzle_name(recap.day))]
    for score, solvers in groupby(named, lambda solver: solver.guesses):
        crown = "👑 " if score == named[0].guesses else ""
        lines.append(f"{crown}**{guesses(score)}**: {listed(plain_name(solver.name) for solver in solvers)}")
    if unnamed := solved - too_lucky - len(named):
        lines.append(ngettext("…and {count} more solver", "…and {count} more solvers", unnamed))
    lines.append(_("Solved by {solved} of {played}. Par was {par}.", solved=solved, played=played, par=recap.par))
    if recap.streak:
        streak = ngettext("This server's streak: {count} day.", "This server's streak: {count} days.", recap.streak)
        lines.append(f"🔥 {streak}")
    if too_lucky:
        lines.append(small(practice_note(Unranked.TOO_LUCKY)))
    return lines


def _week_lines(recap: Recap) -> list[str]:
    if not recap.week:
        return []
    lines = ["### " + _("Last week's top ten"), *(ranked_line(row, wins(row.totals)) for row in recap.week)]
    return [*lines, f"-# {standard_board_note()}"] if recap.standard_only else lines


def _length(blocks: Sequence[str]) -> int:
    """In UTF-16 units, the strictest way in which Discord may count."""
    return len("\n".join(blocks).encode("utf-16-le")) // 2
