"""A board for each shot has to be cheap, so it is stamped together from parts that were drawn once.

The parts are palette indices, shared between threads, and cached by the very words that they show.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from bot.game.grid import Mask
from bot.render.pictures import colours
from bot.render.pictures.palette import board_palette, in_palette
from bot.render.pictures.panel import Panel
from bot.render.pictures.png import Pixels, encode_png
from bot.render.pictures.symbols import tile_image
from bot.render.pictures.tiles import Tile


class Canvas:
    def __init__(self, rows: Pixels) -> None:
        self._rows = rows  # As `encode_png` takes them.
        self._pixels = rows[:, 1:]

    @staticmethod
    def of(image: Image.Image) -> "Canvas":
        return Canvas(np.pad(_indices(image), ((0, 0), (1, 0))))

    def copy(self) -> "Canvas":
        return Canvas(self._rows.copy())

    def stamp_heading(self, panel: Panel, title: str, status: str) -> None:
        strip = _heading(panel, title, status)
        height, width = strip.shape
        self._pixels[panel.top : panel.top + height, panel.left : panel.left + width] = strip

    def stamp_tiles(self, panel: Panel, tiles: Mapping[Tile, Mask]) -> None:
        grid, size, (left, top) = panel.rules.grid, panel.cell_size, panel.corner(0)
        area = self._pixels[top : top + grid.rows * size, left : left + grid.cols * size]
        cells = area.reshape(grid.rows, size, grid.cols, size).swapaxes(1, 2)  # By row and column, and not a copy.
        for tile, mask in tiles.items():
            cells[_flags(mask, grid.size).reshape(grid.rows, grid.cols)] = _tile(tile, size)

    def as_png(self) -> bytes:
        return encode_png(self._rows, board_palette())


def _flags(mask: Mask, cells: int) -> np.typing.NDArray[np.bool_]:
    packed = np.frombuffer(mask.to_bytes((cells + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=cells, bitorder="little").view(np.bool_)


def _indices(image: Image.Image) -> Pixels:
    return np.asarray(in_palette(image))


@lru_cache(maxsize=1024)
def _tile(tile: Tile, size: int) -> Pixels:
    return _indices(tile_image(tile, size))


@lru_cache(maxsize=128)
def _heading(panel: Panel, title: str, status: str) -> Pixels:
    strip = Image.new("RGB", (panel.width, panel.heading_height), colours.NIGHT)
    replace(panel, title=title, left=0, top=0).draw_heading(strip, status)
    return _indices(strip)
