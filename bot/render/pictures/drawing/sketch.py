"""Smooth shapes. Pillow draws jagged ones, so they are drawn large and shrunk."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.render.pictures.drawing.colours import Colour

Point = tuple[float, float]


class Sketch:
    """A square whose coordinates run from 0 to 1. Without a ground it is transparent."""

    _ENLARGEMENT = 4

    def __init__(self, size: int, ground: Colour | None = None) -> None:
        self._side = size * self._ENLARGEMENT
        self._image = Image.new("RGB" if ground else "RGBA", (self._side, self._side), ground or 0)
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self._pen.polygon(self._scaled(points), colour)

    def box(self, corner: Point, opposite: Point, colour: Colour, rounding: float = 0) -> None:
        self._pen.rounded_rectangle(self._scaled((corner, opposite)), round(rounding * self._side), colour)

    def line(self, points: Iterable[Point], width: float, colour: Colour) -> None:
        self._pen.line(self._scaled(points), colour, round(width * self._side), joint="curve")

    def disc(self, radius: float, colour: Colour, x: float = 0.5) -> None:
        self._pen.circle((x * self._side, self._side / 2), radius * self._side, colour)

    def ring(self, radius: float, width: float, colour: Colour) -> None:
        centre = self._side / 2
        self._pen.circle((centre, centre), radius * self._side, outline=colour, width=round(width * self._side))

    def finish(self) -> Image.Image:
        return self._image.reduce(self._ENLARGEMENT)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(round(x * self._side), round(y * self._side)) for x, y in points]
