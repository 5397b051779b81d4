"""Axes with one slot for each shot of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from PIL import Image, ImageDraw

from bot.i18n.messages import pgettext
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.colours import Colour
from bot.render.pictures.drawing.lettering import write
from bot.render.pictures.drawing.sketch import Point

_ENLARGEMENT = 3
_TICK_TEXT = 24


def shot_axis_label() -> str:
    # Translators: under a chart, before the shots' numbers. At most 8 characters.
    return pgettext("axis", "Shot")


def round_step(extent: float, most_steps: int) -> int:
    """The least of 1, 2, 5, 10, 20… that covers `extent` in `most_steps`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most_steps >= extent))


@dataclass(frozen=True)
class Plot:
    """Shot n fills the slot from n - 0.5 to n + 0.5."""

    image: Image.Image
    left: int
    top: int
    width: int
    height: int
    shots: int
    low: float
    high: float

    def x(self, shot: float) -> float:
        return self.left + (shot - 0.5) / self.shots * self.width

    def y(self, value: float) -> float:
        return self.top + (self.high - value) / (self.high - self.low) * self.height

    def rule(self, value: float, label: str, colour: Colour = colours.RULE) -> None:
        y = round(self.y(value))
        self.image.paste(colour, (self.left, y - 1, self.left + self.width, y + 1))
        write(self.image, self.left - 10, y, label, _TICK_TEXT, colours.MUTED, "right")

    def number_shots(self, label: str | None = None) -> None:
        step, y = round_step(self.shots, 8), self.top + self.height + _TICK_TEXT
        label = shot_axis_label() if label is None else label
        write(self.image, self.left - 10, y, label, _TICK_TEXT, colours.MUTED, "right", room=self.left - 14)
        for shot in range(step, self.shots + 1, step):
            write(self.image, self.x(shot), y, str(shot), _TICK_TEXT, colours.MUTED, "centre")

    def fill(self, shapes: Iterable[Sequence[Point]], colour: Colour) -> None:
        stencil, pen = self._stencil()
        for shape in shapes:
            pen.polygon(self._enlarged(shape), 255)
        self._apply(stencil, colour)

    def trace(self, points: Sequence[Point], width: int, colour: Colour) -> None:
        stencil, pen = self._stencil()
        pen.line(self._enlarged(points), 255, width * _ENLARGEMENT, joint="curve")
        self._apply(stencil, colour)

    def _stencil(self) -> tuple[Image.Image, ImageDraw.ImageDraw]:
        stencil = Image.new("L", (self.width * _ENLARGEMENT, self.height * _ENLARGEMENT))
        return stencil, ImageDraw.Draw(stencil)

    def _enlarged(self, points: Sequence[Point]) -> list[Point]:
        return [((self.x(x) - self.left) * _ENLARGEMENT, (self.y(y) - self.top) * _ENLARGEMENT) for x, y in points]

    def _apply(self, stencil: Image.Image, colour: Colour) -> None:
        self.image.paste(colour, (self.left, self.top), stencil.reduce(_ENLARGEMENT))
