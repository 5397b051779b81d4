"""Prints a game: one part after another when piped, and on a screen so that a whole turn is in sight."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from bot.game.board.chart import Chart
from bot.game.match.view import MatchView
from bot.game.parsing.coordinates import cell_in_words, cell_name
from bot.i18n.messages import _
from bot.render.core.grid import board_grid
from bot.render.core.news import News, NewsKind
from bot.render.core.words import CellNamer, cell_in_full, fleet_state, short_fleet_state
from bot.render.play.report import Section, latest_news, player_report

GRID_COLOURS = {r"\.": "blue", r"\*": "green", "%": "cyan", r"(?<=[ \[])X": "bold red", r"[\[\]]": "bold yellow"}
NEWS_COLOURS = {
    NewsKind.MISS: "cyan",
    NewsKind.HIT: "bold red",
    NewsKind.SUNK: "bold magenta",
    NewsKind.WON: "bold green",
    NewsKind.LOST: "bold red",
}
_GUTTER, _PANEL_WIDTH = 3, 38
_PROMPT_LINES = 2


class Display:
    def __init__(self, console: Console | None = None) -> None:
        self._console = console or Console(highlight=False)
        self._is_screen = self._console.file.isatty()
        self.name_cell: CellNamer = cell_in_full if self._is_screen else cell_in_words

    def say(self, lines: Iterable[str], style: str = "") -> None:
        for line in lines:
            self._console.print(_sentence(line, style), soft_wrap=not self._is_screen)

    def grid(self, plain: str) -> None:
        self._console.print(_coloured(plain), soft_wrap=True)

    def turn(self, view: MatchView) -> None:
        if self._is_screen:
            self._turn_on_screen(view)
            return
        report = player_report(view, fire_command="")
        self.say(["", *report.news])
        for title, board in report.sections:
            self.say([f"\n{title}"], "bold")
            self.grid(board_grid(board))
            self.say([fleet_state(board.chart)])
        self.say(report.notes)

    def _turn_on_screen(self, view: MatchView) -> None:
        """Prints the fullest form that fits. Where even the shortest would scroll, nothing is gained by cutting."""
        fitting = (form for form in self._forms(view) if self._fits(form))
        self._console.print()
        self._console.print(next(fitting, None) or next(self._forms(view)))

    def _fits(self, form: RenderableType) -> bool:
        return len(self._console.render_lines(form, pad=False)) + _PROMPT_LINES <= self._console.height

    def _forms(self, view: MatchView) -> Iterator[RenderableType]:
        """Ever shorter. The news comes last, next to the prompt, where the player is looking."""
        report = player_report(view, fire_command="", name_cell=self.name_cell)
        notes = [_sentence(note, "dim") for note in report.notes]
        news = [_sentence(line) for line in report.news]
        yield Group(self._grids(report.sections, fleet_state), *notes, *news)

        grids = self._grids(report.sections, short_fleet_state)
        yield Group(grids, *notes, *news)

        told_in_full = len(latest_news(view, _("Computer"), name_cell=self.name_cell))
        brief = latest_news(view, _("Computer"), name_cell=cell_name, brief=True) + report.news[told_in_full:]
        yield Group(grids, *notes, *map(_sentence, brief))

        by_shooter = groupby(brief, lambda line: (line.incoming, line.kind is NewsKind.PROMPT))
        paragraphs = [Text(" ").join(map(_sentence, lines)) for _, lines in by_shooter]
        yield Group(grids, *notes, *paragraphs)
        yield Group(self._grids(report.sections), *notes, Text(" ").join(paragraphs))

    def _grids(self, sections: list[Section], state_of: Callable[[Chart], str] | None = None) -> RenderableType:
        panels, widest = [], 0
        for title, board in sections:
            grid = _coloured(board_grid(board))
            state = [Text(state_of(board.chart))] if state_of else []
            panels.append(Group(Text(title, "bold"), grid, *state))
            widest = max(widest, len(max(grid.plain.splitlines(), key=len)) + 1)  # A bracket may join the last column.
        half = (self._console.width - _GUTTER) // 2
        if len(panels) == 1 or widest > half:
            return Group(*reversed(panels))  # The grid to fire at is the last to scroll away.
        side_by_side = Table.grid(padding=(0, _GUTTER))
        for _panel in panels:
            side_by_side.add_column(width=min(half, max(widest, _PANEL_WIDTH)))
        side_by_side.add_row(*panels)
        return side_by_side


def _sentence(line: str, style: str = "") -> Text:
    if isinstance(line, News):
        style = NEWS_COLOURS.get(line.kind, style)
    return Text(line.replace("`", ""), style)


def _coloured(grid: str) -> Text:
    text = Text(grid, no_wrap=True)
    for pattern, style in GRID_COLOURS.items():
        text.highlight_regex(pattern, style)
    return text
