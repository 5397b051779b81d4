"""A board for each shot has to be cheap, so it is stamped together from parts that were drawn once.

The parts are palette indices, shared between threads, and cached by the very words that they show.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.game.board.grid import Grid, Mask
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.palette import board_palette, in_palette
from bot.render.pictures.drawing.png import Pixels, encode_png
from bot.render.pictures.parts.panel import Panel
from bot.render.pictures.parts.symbols import tile_image
from bot.render.pictures.parts.tiles import Tile

_Stamp = NDArray[np.void]


class Canvas:
    def __init__(self, rows: Pixels, stamps: dict[tuple[Tile, int], _Stamp]) -> None:
        self._rows = rows  # As `encode_png` takes them.
        self._stamps = stamps  # By tile and size. Copies share them, and they cross to another process with it.

    @staticmethod
    def of(image: Image.Image) -> "Canvas":
        return Canvas(np.pad(_indices(image), ((0, 0), (1, 0))), {})

    def copy(self) -> "Canvas":
        return Canvas(self._rows.copy(), self._stamps)

    def stamp_heading(self, panel: Panel, title: str, status: str) -> None:
        strip = _heading(panel, title, status)
        height, width = strip.shape
        self._pixels[panel.top : panel.top + height, panel.left : panel.left + width] = strip

    def stamp_tiles(self, panel: Panel, tiles: Mapping[Tile, Mask]) -> None:
        grid, size, (left, top) = panel.rules.grid, panel.cell_size, panel.corner(0)
        area = self._pixels[top : top + grid.rows * size, left : left + grid.cols * size]
        cells = _in_strips(area, size).reshape(grid.rows, size, grid.cols).swapaxes(1, 2)  # Not a copy.
        for tile, flags in zip(tiles, _flags(tiles.values(), grid), strict=True):
            if (stamp := self._stamps.get((tile, size))) is None:
                stamp = self._stamps[tile, size] = _stamp(tile, size)
            cells[flags] = stamp

    def as_png(self) -> bytes:
        return encode_png(self._rows, board_palette())

    @property
    def nbytes(self) -> int:
        return self._rows.nbytes

    @property
    def _pixels(self) -> Pixels:
        return self._rows[:, 1:]


def _in_strips(pixels: Pixels, size: int) -> _Stamp:
    """Each row of a cell becomes one item, since NumPy copies item by item."""
    return pixels.view(f"V{size}")


def _flags(masks: Collection[Mask], grid: Grid) -> NDArray[np.bool_]:
    """By mask, row and column."""
    length = (grid.size + 7) // 8
    packed = np.frombuffer(b"".join(mask.to_bytes(length, "little") for mask in masks), np.uint8)
    bits = np.unpackbits(packed.reshape(-1, length), axis=1, count=grid.size, bitorder="little")
    return bits.view(np.bool_).reshape(-1, grid.rows, grid.cols)


def _indices(image: Image.Image) -> Pixels:
    return np.asarray(in_palette(image))


@lru_cache(maxsize=1024)
def _stamp(tile: Tile, size: int) -> _Stamp:
    return _in_strips(_indices(tile_image(tile, size)), size).reshape(size)


@lru_cache(maxsize=128)
def _heading(panel: Panel, title: str, status: str) -> Pixels:
    strip = Image.new("RGB", (panel.width, panel.heading_height), colours.NIGHT)
    replace(panel, title=title, left=0, top=0).draw_heading(strip, status)
    return _indices(strip)
