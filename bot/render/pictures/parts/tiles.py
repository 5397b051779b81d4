"""What each cell of a board shows."""

from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from bot.game.board.grid import Grid, Mask, cells_of, union
from bot.game.board.rules import Layout
from bot.game.match.view import BoardView


class Mark(IntEnum):
    NONE = auto()
    MISS = auto()
    CLEAR = auto()  # Beside a wreck, when ships may not touch.
    HIT = auto()
    SUNK = auto()


class Part(IntEnum):
    STERN = auto()
    MIDDLE = auto()
    BOW = auto()
    WHOLE = auto()


class Tile(NamedTuple):
    mark: Mark = Mark.NONE
    part: Part | None = None
    vertical: bool = False
    latest: bool = False
    aimed: bool = False
    selected: bool = False


def tiles_of(board: BoardView) -> list[Tile]:
    tiles = [Tile()] * board.chart.rules.grid.size
    for tile, mask in masks_by_tile(board).items():
        for cell in cells_of(mask):
            tiles[cell] = tile
    return tiles


def masks_by_tile(board: BoardView, aim: Mask = 0, selected: Mask = 0) -> dict[Tile, Mask]:
    """Each tile that the board shows, with the cells that show it."""
    chart, grid = board.chart, board.chart.rules.grid
    sunk = union(chart.wrecks)
    marks = {
        Mark.NONE: chart.untried,
        Mark.MISS: chart.misses,
        Mark.CLEAR: chart.water & ~chart.misses,
        Mark.HIT: chart.struck & ~sunk,
        Mark.SUNK: sunk,
    }
    hulls = _hulls(grid, tuple(board.whole_ships().values()))
    tiles = {
        Tile(mark, part, vertical): marked & hull
        for mark, marked in marks.items()
        for (part, vertical), hull in hulls.items()
        if marked & hull
    }
    for flag, flagged in (("latest", board.latest), ("aimed", aim), ("selected", selected)):
        tiles = _with_flag(tiles, flag, flagged)
    return tiles


@lru_cache(maxsize=1024)  # A fleet stays where it is from shot to shot.
def _hulls(grid: Grid, ships: Layout) -> Mapping[tuple[Part | None, bool], Mask]:
    """The cells that show each part of a ship, by whether it is vertical."""
    hulls: dict[tuple[Part | None, bool], Mask] = defaultdict(int)
    for ship in ships:
        stern, bow, vertical = ship & -ship, 1 << ship.bit_length() - 1, grid.is_vertical(ship)
        if stern == bow:
            hulls[Part.WHOLE, vertical] |= ship
        else:
            hulls[Part.STERN, vertical] |= stern
            hulls[Part.MIDDLE, vertical] |= ship & ~stern & ~bow
            hulls[Part.BOW, vertical] |= bow
    hulls[None, False] = grid.everything & ~union(hulls.values())
    return hulls


def _with_flag(tiles: dict[Tile, Mask], flag: str, flagged: Mask) -> dict[Tile, Mask]:
    if not flagged:
        return tiles
    without = {tile: mask & ~flagged for tile, mask in tiles.items() if mask & ~flagged}
    change: dict[str, Any] = {flag: True}
    return without | {tile._replace(**change): mask & flagged for tile, mask in tiles.items() if mask & flagged}
