"""The boards of a game as they stand."""

from collections.abc import Sequence

from bot.render.pictures.alt_text import describe_boards
from bot.render.pictures.legend import LATEST, SHIP, shot_meanings, tile_keys
from bot.render.pictures.panel import Panel
from bot.render.pictures.picture import Picture, as_png
from bot.render.pictures.sheet import Scale, Sheet
from bot.render.report import Section

SECOND_BOARD_SCALE = 0.56


def board_picture(sections: Sequence[Section]) -> Picture:
    """The first board is the one to aim at, so it gets most of the room."""
    rules = sections[0].board.chart.rules
    cell_size, text_size = Scale.of(rules.grid)
    short_side, long_side = sorted((rules.grid.rows, rules.grid.cols))
    room_for_both = 2 * short_side < long_side
    second_cell_size = cell_size if room_for_both else round(cell_size * SECOND_BOARD_SCALE)
    panels = [
        Panel(section.title, rules, second_cell_size if index else cell_size, text_size)
        for index, section in enumerate(sections)
    ]
    ships = [SHIP] if any(section.board.ships for section in sections) else []
    keys = tile_keys([*ships, *shot_meanings(rules), LATEST], text_size)
    sheet = Sheet(panels, keys, side_by_side=rules.grid.rows > 1.3 * rules.grid.cols)
    for index, section in enumerate(sections):
        sheet.show(index, section.board)
    return Picture("board.png", as_png(sheet.image), describe_boards(sections))
