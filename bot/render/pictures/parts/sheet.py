"""Lays out boards and a legend on one image."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from bot.game.board.grid import Grid
from bot.game.match.view import BoardView
from bot.render.pictures.drawing import colours
from bot.render.pictures.parts.legend import Key, legend_image
from bot.render.pictures.parts.panel import Panel
from bot.render.pictures.parts.symbols import tile_image
from bot.render.pictures.parts.tiles import Tile, tiles_of


class Scale(NamedTuple):
    cell_size: int
    text_size: int

    @staticmethod
    def of(grid: Grid, span: int = 600, smallest_cell: int = 32) -> "Scale":
        """A board's long side is about `span` pixels. Where it must be more, the text grows with it."""
        side = max(grid.rows, grid.cols)
        cell_size = min(max(span // side, smallest_cell), span // 6)
        return Scale(cell_size, round(26 * max(1, cell_size * grid.cols / 600, cell_size * grid.rows / 750)))


class Sheet:
    """`footer_height` keeps a strip free under the boards, whose box is `footer`."""

    def __init__(
        self, panels: Sequence[Panel], keys: Sequence[Key], *, side_by_side: bool = False, footer_height: int = 0
    ) -> None:
        text_size = panels[0].text_size
        margin = text_size * 3 // 4
        self.panels = _arranged(panels, margin, text_size, side_by_side)
        right = max(panel.left + panel.width for panel in self.panels)
        bottom = max(panel.top + panel.height for panel in self.panels)
        self.footer = (margin, bottom + margin, right, bottom + margin + footer_height)
        if footer_height:
            bottom = self.footer[3]

        # A column in the corner that a smaller board leaves free costs no height, which is what a phone lacks.
        legend, small = legend_image(keys, text_size, 0), min(self.panels, key=lambda panel: panel.width)
        spare_width = 0 if side_by_side else right - small.left - small.width
        if spare_width >= legend.width + margin and small.height >= legend.height:
            corner = (right - (spare_width + legend.width) // 2 + margin // 2, small.top + small.height - legend.height)
        elif side_by_side and bottom - small.top - small.height >= legend.height + margin:
            corner = (small.left + (small.width - legend.width) // 2, bottom - legend.height)
        else:
            legend = legend_image(keys, text_size, right - margin)
            corner = ((margin + right - legend.width) // 2, bottom + margin)
            bottom += margin + legend.height

        self.image = Image.new("RGB", (right + margin, bottom + margin), colours.NIGHT)
        self.image.paste(legend, corner)
        for panel in self.panels:
            panel.draw_labels(self.image)
        self._shown: list[list[Tile | None]] = [[None] * panel.rules.grid.size for panel in panels]

    def show(self, index: int, board: BoardView) -> None:
        """Draws only the cells that differ from the board shown before."""
        panel, shown = self.panels[index], self._shown[index]
        panel.draw_status(self.image, board.chart)
        for cell, tile in enumerate(tiles_of(board)):
            if tile != shown[cell]:
                self.image.paste(tile_image(tile, panel.cell_size), panel.corner(cell))
                shown[cell] = tile


def _arranged(panels: Sequence[Panel], margin: int, gap: int, side_by_side: bool) -> list[Panel]:
    placed, left, top = [], margin, margin
    for panel in panels:
        placed.append(replace(panel, left=left, top=top))
        if side_by_side:
            left += panel.width + gap
        else:
            top += panel.height + gap
    return placed
