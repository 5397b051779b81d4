"""The boards of a game as they stand."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from bot.game.grid import Grid, Mask
from bot.game.rules import STANDARD, Rules
from bot.render.pictures.alt_text import describe_boards
from bot.render.pictures.footnotes import Footnotes
from bot.render.pictures.legend import AIMED, LATEST, SHIP, labelled, shot_meanings, tile_keys
from bot.render.pictures.panel import Panel, fleet_status
from bot.render.pictures.picture import Picture
from bot.render.pictures.sheet import Scale, Sheet
from bot.render.pictures.stamping import Canvas
from bot.render.pictures.tiles import Tile, masks_by_tile
from bot.render.report import Section

SECOND_BOARD_SCALE = 0.56
EMPTY_SHEETS_KEPT = 16  # About a megabyte each.


class _Design(NamedTuple):
    """All that an empty sheet depends on."""

    grid: Grid
    origin: int
    boards: int
    meanings: tuple[tuple[str, Tile], ...]


_empty_sheets: LRUCache[_Design, tuple[Canvas, list[Panel]]] = LRUCache(EMPTY_SHEETS_KEPT)


def board_picture(sections: Sequence[Section], aim: Mask = 0, selected: Mask = 0) -> Picture:
    """The first board is the one to aim at, so it gets most of the room, and comes last, next to the buttons.

    `aim` marks cells of the first board, and `selected` a ship on any board that shows it.
    """
    footnotes, shown = Footnotes(), sections[::-1]
    titles, design = _labels(shown, aim, footnotes)
    empty, panels = _empty_sheet(design)
    canvas = empty.copy()
    for panel, title, (_, board) in zip(panels, titles, shown, strict=True):
        tiles = masks_by_tile(board, aim if panel is panels[-1] else 0, selected if selected in board.ships else 0)
        tiles.pop(Tile(), None)
        canvas.stamp_heading(panel, title, fleet_status(board.chart))
        canvas.stamp_tiles(panel, tiles)
    return Picture("board.png", canvas.as_png(), describe_boards(sections, aim, selected), footnotes.caption)


def is_quick_to_draw(sections: Sequence[Section], aim: Mask = 0, selected: Mask = 0) -> bool:
    """True if `board_picture` has only to stamp it, which takes a millisecond or two."""
    return _labels(sections[::-1], aim, Footnotes())[1] in _empty_sheets


def _labels(shown: Sequence[Section], aim: Mask, footnotes: Footnotes) -> tuple[list[str], _Design]:
    rules = shown[0].board.chart.rules
    titles = [footnotes.label(section.title) for section in shown]
    ships = [SHIP] if any(section.board.ships for section in shown) else []
    meanings = labelled([*ships, *shot_meanings(rules), AIMED if aim else LATEST], footnotes)
    return titles, _Design(rules.grid, rules.origin, len(shown), tuple(meanings))


@cached(_empty_sheets, key=lambda design: design, lock=Lock())
def _empty_sheet(design: _Design) -> tuple[Canvas, list[Panel]]:
    """Labels, the legend and open water."""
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
    return canvas, sheet.panels
