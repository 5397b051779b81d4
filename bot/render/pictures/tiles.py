"""What each cell of a board shows."""

from enum import Enum, auto
from typing import NamedTuple

from bot.game.grid import cells_of
from bot.game.view import BoardView


class Mark(Enum):
    NONE = auto()
    MISS = auto()
    CLEAR = auto()  # Beside a wreck, when ships may not touch.
    HIT = auto()
    SUNK = auto()


class Part(Enum):
    STERN = auto()
    MIDDLE = auto()
    BOW = auto()
    WHOLE = auto()


class Tile(NamedTuple):
    mark: Mark = Mark.NONE
    part: Part | None = None
    vertical: bool = False
    latest: bool = False


def tiles_of(board: BoardView) -> list[Tile]:
    chart, grid = board.chart, board.chart.rules.grid
    wrecks = [hits for ship, hits in enumerate(chart.hits) if chart.is_sunk(ship)]
    tiles = [Tile()] * grid.size
    for mark, mask in ((Mark.CLEAR, chart.water), (Mark.MISS, chart.misses), (Mark.HIT, chart.struck)):
        tile = Tile(mark)
        for cell in cells_of(mask):
            tiles[cell] = tile
    for ship in board.ships or wrecks:
        cells, vertical, sunk = cells_of(ship), grid.is_vertical(ship), ship in wrecks
        for cell, part in zip(cells, _parts(len(cells)), strict=True):
            tiles[cell] = Tile(Mark.SUNK if sunk else tiles[cell].mark, part, vertical)
    for cell in cells_of(board.latest):
        tiles[cell] = tiles[cell]._replace(latest=True)
    return tiles


def _parts(length: int) -> list[Part]:
    return [Part.WHOLE] if length == 1 else [Part.STERN, *[Part.MIDDLE] * (length - 2), Part.BOW]
