"""The boards of a game as they stand."""

from collections.abc import Sequence
from functools import lru_cache

from bot.game.grid import Mask
from bot.game.rules import Rules
from bot.render.pictures.alt_text import describe_boards
from bot.render.pictures.footnotes import Footnotes
from bot.render.pictures.legend import AIMED, LATEST, SHIP, labelled, shot_meanings, tile_keys
from bot.render.pictures.panel import Panel
from bot.render.pictures.picture import Picture
from bot.render.pictures.sheet import Scale, Sheet
from bot.render.pictures.stamping import Canvas
from bot.render.pictures.tiles import Tile, masks_by_tile
from bot.render.report import Section

SECOND_BOARD_SCALE = 0.56
EMPTY_SHEETS_KEPT = 12  # About a megabyte each.


def board_picture(sections: Sequence[Section], aim: Mask = 0, selected: Mask = 0) -> Picture:
    """The first board is the one to aim at, so it gets most of the room, and comes last, next to the buttons.

    `aim` marks cells of the first board, and `selected` a ship on any board that shows it.
    """
    rules, footnotes = sections[0].board.chart.rules, Footnotes()
    shown = sections[::-1]
    titles = [footnotes.label(section.title) for section in shown]
    ships = [SHIP] if any(section.board.ships for section in sections) else []
    meanings = labelled([*ships, *shot_meanings(rules), AIMED if aim else LATEST], footnotes)
    empty, panels = _empty_sheet(rules, len(sections), tuple(meanings))
    canvas = empty.copy()
    for panel, title, (_, board) in zip(panels, titles, shown, strict=True):
        tiles = masks_by_tile(board, aim if panel is panels[-1] else 0, selected if selected in board.ships else 0)
        tiles.pop(Tile(), None)
        canvas.stamp_heading(panel, title, len(board.chart.afloat))
        canvas.stamp_tiles(panel, tiles)
    return Picture("board.png", canvas.as_png(), describe_boards(sections, aim, selected), footnotes.caption)


@lru_cache(maxsize=EMPTY_SHEETS_KEPT)
def _empty_sheet(rules: Rules, boards: int, meanings: tuple[tuple[str, Tile], ...]) -> tuple[Canvas, list[Panel]]:
    """Labels, the legend and open water."""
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
