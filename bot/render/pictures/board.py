"""The boards of a game as they stand."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from bot.game.board.grid import Grid, Mask
from bot.game.board.rules import STANDARD, Rules
from bot.i18n.languages import cached_per_language
from bot.render.pictures.alt_text import describe_boards
from bot.render.pictures.drawing.lettering import Footnotes
from bot.render.pictures.drawing.picture import Picture
from bot.render.pictures.parts.legend import AIMED, LATEST, SHIP, labelled, shot_meanings, tile_keys
from bot.render.pictures.parts.panel import Panel, fleet_status
from bot.render.pictures.parts.sheet import Scale, Sheet
from bot.render.pictures.parts.stamping import Canvas
from bot.render.pictures.parts.tiles import Tile, masks_by_tile
from bot.render.play.report import Section

SECOND_BOARD_SCALE = 0.56
EMPTY_SHEETS_BYTES = 24_000_000  # About thirty standard ones. Each language has its own.


class _Design(NamedTuple):
    """All that an empty sheet depends on."""

    grid: Grid
    origin: int
    boards: int
    meanings: tuple[tuple[str, Tile], ...]


class _Labels(NamedTuple):
    titles: list[str]  # From the top.
    caption: str
    design: _Design


class EmptySheet(NamedTuple):
    """Labels, the legend and open water."""

    design: _Design
    canvas: Canvas
    panels: list[Panel]


_empty_sheets: LRUCache[_Design, EmptySheet] = LRUCache(EMPTY_SHEETS_BYTES, lambda sheet: sheet.canvas.nbytes)
_sheets_lock = Lock()


def board_picture(sections: Sequence[Section], aim: Mask = 0, selected: Mask = 0) -> Picture:
    """The first board is the one to aim at, so it gets most of the room, and comes last, next to the buttons.

    `aim` marks cells of the first board, and `selected` a ship on any board that shows it.
    """
    titles, caption, design = _labels_for(sections, aim)
    _, empty, panels = _empty_sheet(design)
    canvas = empty.copy()
    for panel, title, (_, board) in zip(panels, titles, reversed(sections), strict=True):
        tiles = masks_by_tile(board, aim if panel is panels[-1] else 0, selected if selected in board.ships else 0)
        tiles.pop(Tile(), None)
        canvas.stamp_heading(panel, title, fleet_status(board.chart))
        canvas.stamp_tiles(panel, tiles)
    return Picture("board.png", canvas.as_png(), describe_boards(sections, aim, selected), caption)


def is_quick_to_draw(sections: Sequence[Section], aim: Mask = 0, selected: Mask = 0) -> bool:
    """True if `board_picture` has only to stamp it, which takes a millisecond or two."""
    return _labels_for(sections, aim).design in _empty_sheets


def board_and_its_sheet(sections: Sequence[Section], aim: Mask = 0, selected: Mask = 0) -> tuple[Picture, EmptySheet]:
    """For a worker process. With `keep_sheet`, the process that asked can stamp the next boards itself."""
    return board_picture(sections, aim, selected), _empty_sheet(_labels_for(sections, aim).design)


def keep_sheet(sheet: EmptySheet) -> None:
    with _sheets_lock:
        _empty_sheets[sheet.design] = sheet


def _labels_for(sections: Sequence[Section], aim: Mask) -> _Labels:
    titles = tuple(section.title for section in reversed(sections))
    shows_ships = any(section.board.ships for section in sections)
    return _labels(sections[0].board.chart.rules, titles, shows_ships, bool(aim))


@cached_per_language(256)
def _labels(rules: Rules, titles: tuple[str, ...], shows_ships: bool, is_aiming: bool) -> _Labels:
    footnotes = Footnotes()
    drawn_titles = [footnotes.label(title) for title in titles]
    ships = [SHIP] if shows_ships else []
    meanings = labelled([*ships, *shot_meanings(rules), AIMED if is_aiming else LATEST], footnotes)
    return _Labels(drawn_titles, footnotes.caption, _Design(rules.grid, rules.origin, len(titles), tuple(meanings)))


@cached(_empty_sheets, key=lambda design: design, lock=_sheets_lock)
def _empty_sheet(design: _Design) -> EmptySheet:
    grid, origin, boards, meanings = design
    rules = Rules(grid, STANDARD.fleet, origin)  # Any fleet will do, so all share one sheet.
    cell_size, text_size = Scale.of(rules.grid)
    short_side, long_side = sorted((rules.grid.rows, rules.grid.cols))
    room_for_both = 2 * short_side < long_side
    second_cell_size = cell_size if room_for_both else round(cell_size * SECOND_BOARD_SCALE)
    cell_sizes = [second_cell_size] * (boards - 1) + [cell_size]
    sheet = Sheet(
        [Panel("", rules, size, text_size) for size in cell_sizes],
        tile_keys(meanings, text_size),
        side_by_side=rules.grid.rows > 1.3 * rules.grid.cols,
    )
    canvas = Canvas.of(sheet.image)
    for panel in sheet.panels:
        canvas.stamp_tiles(panel, {Tile(): rules.grid.everything})
    return EmptySheet(design, canvas, sheet.panels)
