"""One board with its title and labels."""

from dataclasses import dataclass
from functools import cached_property

from PIL import Image

from bot.game.board.chart import Chart
from bot.game.board.rules import Rules
from bot.game.parsing.coordinates import row_letter
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import _
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.lettering import can_draw, text_width, write

_NARROWEST_HEADING = 15.4  # In text sizes.


def fleet_status(chart: Chart) -> str:
    return _fleet_status(len(chart.afloat), len(chart.rules.fleet))


@cached_per_language(256)
def _fleet_status(afloat: int, ships: int) -> str:
    # Translators: above a board in a picture, counting ships. At most 18 characters.
    words = _("{afloat} of {ships} afloat", afloat=afloat, ships=ships)
    return words if can_draw(words) else f"{afloat} / {ships}"


@dataclass(frozen=True)
class Panel:
    title: str
    rules: Rules
    cell_size: int
    text_size: int
    left: int = 0
    top: int = 0

    @cached_property
    def width(self) -> int:
        return max(round(_NARROWEST_HEADING * self.text_size), self._labelled_width)

    @property
    def height(self) -> int:
        return self._grid_top - self.top + self.rules.grid.rows * self.cell_size

    def corner(self, cell: int) -> tuple[int, int]:
        row, col = self.rules.grid.position(cell)
        return self._grid_left + col * self.cell_size, self._grid_top + row * self.cell_size

    def draw_labels(self, image: Image.Image) -> None:
        grid, origin, size = self.rules.grid, self.rules.origin, self._label_size
        self.draw_heading(image, "")
        for col in range(grid.cols):
            x = self._grid_left + (col + 0.5) * self.cell_size
            write(image, x, self._grid_top - 0.7 * size, str(col + origin), size, colours.WHITE, "centre")
        for row in range(grid.rows):
            y = self._grid_top + (row + 0.5) * self.cell_size
            write(image, self._grid_left - self._gutter + 0.4 * size, y, row_letter(row), size, colours.WHITE, "centre")
            write(image, self._grid_left - 0.3 * size, y, str(row + origin), size, colours.MUTED, "right")

    def draw_status(self, image: Image.Image, chart: Chart) -> None:
        self.draw_heading(image, fleet_status(chart))

    def draw_heading(self, image: Image.Image, status: str) -> None:
        """Replaces the one drawn before."""
        right, middle, gap = self.left + self.width, self._title_middle, self.text_size // 2
        image.paste(colours.NIGHT, (self.left, self.top, right, self.top + self.heading_height))
        # Where both cannot have their full width, they share what there is.
        status_width, title_width = text_width(status, self.text_size), text_width(self.title, self._title_size)
        status_room = min(status_width, max(self.width - title_width - gap, round(0.45 * self.width)))
        write(image, right, middle, status, self.text_size, colours.MUTED, "right", status_room)
        write(
            image, self.left, middle, self.title, self._title_size, colours.WHITE, room=self.width - status_room - gap
        )

    @property
    def heading_height(self) -> int:
        return round(1.6 * self.text_size)

    @property
    def _title_size(self) -> int:
        return round(self.text_size * 1.25)

    @property
    def _title_middle(self) -> float:
        return self.top + 0.7 * self.text_size

    @property
    def _label_size(self) -> int:
        # Two-digit column numbers that stand side by side need room between them.
        share = 0.6 if self.rules.grid.cols + self.rules.origin > 11 else 0.7
        return min(round(self.text_size * 1.15), round(self.cell_size * share))

    @property
    def _gutter(self) -> int:
        return round(self._label_size * (2.65 if self.rules.grid.rows + self.rules.origin > 10 else 2))

    @property
    def _labelled_width(self) -> int:
        return self._gutter + self.rules.grid.cols * self.cell_size

    @cached_property
    def _grid_left(self) -> int:
        return self.left + (self.width - self._labelled_width) // 2 + self._gutter

    @cached_property
    def _grid_top(self) -> int:
        return self.top + self.heading_height + round(1.3 * self._label_size)
