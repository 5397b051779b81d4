"""The one layout of a board: your own grid, the grid you fire at, what just happened, the buttons.

A phone shows the end of a message, so whatever a shot does not need goes above the grid to fire at.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.board.grids import bold, grid_block, news_lines, small, style_notes
from bot.chat.core.screen import Button, Row, Screen
from bot.game.board.grid import Mask
from bot.i18n.messages import _
from bot.render.core.news import News, NewsKind
from bot.render.core.words import fleet_state, short_fleet_state
from bot.render.play.report import Report, Section
from bot.service.core.actor import Style
from bot.service.core.views import HostedView


class Extras(NamedTuple):
    """What one command adds to a board."""

    heading: Sequence[str] = ()  # At the very top.
    lines: Sequence[str] = ()  # Just above the buttons.
    rows: Sequence[Row] = ()  # Below the buttons.
    controls: Sequence[Button] = ()  # Beside Style, where there is room for one more.

    def with_lines(self, *lines: str) -> "Extras":
        return self._replace(lines=[*self.lines, *lines])

    def with_rows(self, *rows: Row) -> "Extras":
        return self._replace(rows=[*self.rows, *rows])


class Posting(NamedTuple):
    """How a board reaches its readers. The fields are those of a Screen."""

    private: bool = True
    in_place: bool = True
    mention: int | None = None
    aside: Screen | None = None
    board_of: HostedView | None = None
    mention_role: int | None = None


NO_EXTRAS = Extras()
PRIVATELY = Posting()


def laid_out(report: Report, style: Style, aim: Mask = 0) -> list[str]:
    """The report's first section is the grid to fire at."""
    if not report.sections:
        return [*map(small, report.notes), *news_lines(report.news)]
    target, *others = report.sections
    chart = target.board.chart
    blocks = [small(note) for note in (*report.notes, *style_notes(chart.rules, style))]
    state = small(short_fleet_state(chart) if chart.fired else fleet_state(chart))
    if style is Style.PICTURE:
        return [*blocks, state, *news_lines(report.news)]
    beside_own_grid, beside_buttons = _divided(report.news)
    blocks += [*map(_own_grid, others), *news_lines(beside_own_grid)]
    blocks.append("\n".join((bold(target.title), grid_block(target.board, style, aim), state)))
    return blocks + news_lines(beside_buttons)


def opening_with_two_grids(report: Report, style: Style, what_to_tap: str) -> list[str]:
    """Two grids and their keys fill a phone, so what a newcomer must know shares a line with each grid's title."""
    target, own = report.sections
    # Translators: follows a grid's title, on the same line of a phone. Keep it short.
    marks = _("`*` ship, `.` water")
    return [
        *map(small, (*report.notes, *style_notes(target.board.chart.rules, style))),
        f"{bold(own.title)} · {marks}\n{grid_block(own.board, Style.TEXT)}",
        f"{bold(target.title)} · {what_to_tap}\n{grid_block(target.board, style)}",
    ]


def _own_grid(section: Section) -> str:
    """Always as text: Discord draws too few emoji for two boards."""
    state = small(fleet_state(section.board.chart))
    return "\n".join((bold(section.title), grid_block(section.board, Style.TEXT), state))


def _divided(news: Sequence[News]) -> tuple[list[News], list[News]]:
    """A run of incoming shots is told under the grid where it landed, but a lost ship is told beside the buttons.

    The list of the player's own salvo leaves no room there even for that.
    """
    if any(line.listed and not line.incoming for line in news):
        return [line for line in news if line.incoming], [line for line in news if not line.incoming]
    run = [line for line in news if line.incoming and line.kind is not NewsKind.SUNK]
    if len(run) <= 1:
        return [], list(news)
    return run, [line for line in news if not line.incoming or line.kind is NewsKind.SUNK]
