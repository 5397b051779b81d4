"""How a tile looks. The images are cached and shared between threads, so callers only read them."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.colours import Colour
from bot.render.pictures.drawing.sketch import Point, Sketch
from bot.render.pictures.parts.tiles import Mark, Part, Tile

_HALF_BEAM = 0.35
_CURVE = [step / 10 for step in range(11)]


@lru_cache(maxsize=192)
def tile_image(tile: Tile, size: int) -> Image.Image:
    if tile.vertical:
        return tile_image(tile._replace(vertical=False), size).transpose(Image.Transpose.TRANSPOSE)
    sketch = _water(size, _ground(tile))
    if tile.part and tile.mark is Mark.SUNK:
        _wreck(sketch, tile.part)
    elif tile.part:
        _ship(sketch, tile.part)
    if tile.mark is Mark.HIT:
        _burst(sketch)
    elif tile.mark is Mark.MISS:
        sketch.ring(0.22, 0.075, colours.FOAM)
    elif tile.mark is Mark.CLEAR:
        sketch.disc(0.07, colours.FOAM)
    if tile.latest:
        _brackets(sketch)
    if tile.aimed:
        sketch.disc(0.1, colours.FLASH)
        _crosshair(sketch)
    return sketch.finish()


def plain_tile(size: int, colour: Colour) -> Image.Image:
    image, gap = Image.new("RGB", (size, size), colours.NIGHT), _gap(size)
    image.paste(colour, (0, 0, size - gap, size - gap))
    return image


@lru_cache(maxsize=8)
def sight(size: int) -> Image.Image:
    """A gunsight to lay over a cell, light on dark so that it shows on any colour."""
    sketch = Sketch(size)
    sketch.disc(0.5, colours.NIGHT)
    _crosshair(sketch)
    return sketch.finish()


def _crosshair(sketch: Sketch) -> None:
    sketch.ring(0.45, 0.08, colours.FLASH)
    for near, far in ((0.02, 0.22), (0.98, 0.78)):
        sketch.line(((near, 0.5), (far, 0.5)), 0.07, colours.FLASH)
        sketch.line(((0.5, near), (0.5, far)), 0.07, colours.FLASH)


def _ground(tile: Tile) -> Colour:
    if tile.selected:
        return colours.FLASH
    return colours.SEA if tile.mark in (Mark.NONE, Mark.HIT) else colours.SPENT_SEA


def _gap(size: int) -> int:
    return 2 if size >= 48 else 1


def _water(size: int, colour: Colour) -> Sketch:
    sketch, edge = Sketch(size, colours.NIGHT), 1 - (_gap(size) + 0.25) / size
    sketch.box((0, 0), (edge, edge), colour)
    return sketch


def _outline(part: Part, inset: float) -> list[Point]:
    """A hull that points right. It runs off the tile where the ship goes on."""
    beam = _HALF_BEAM - inset - (0.06 if part is Part.WHOLE else 0)
    stern, bow = [(-0.1, beam)], [(1.1, beam)]
    if part in (Part.STERN, Part.WHOLE):
        stern = [(0.08 + inset + 0.26 * (1 - cos(t * pi / 2)), beam * sin(t * pi / 2) ** 0.7) for t in _CURVE]
    if part in (Part.BOW, Part.WHOLE):
        start, tip = 0.4 if part is Part.WHOLE else 0.15, 0.97 - 1.7 * inset
        bow = [(start + (tip - start) * t, beam * (1 - t**2.4)) for t in _CURVE]
    side = stern + bow
    return [(x, 0.5 - y) for x, y in side] + [(x, 0.5 + y) for x, y in reversed(side)]


def _ship(sketch: Sketch, part: Part) -> None:
    sketch.polygon(_outline(part, -0.035), colours.NIGHT)
    sketch.polygon(_outline(part, 0), colours.HULL)
    sketch.polygon(_outline(part, 0.07), colours.DECK)
    if part is Part.MIDDLE:
        sketch.box((0.14, 0.35), (0.86, 0.65), colours.TURRET, 0.08)
        for funnel in (0.35, 0.65):
            sketch.disc(0.07, colours.HULL, funnel)
    else:
        turret, muzzle = {Part.STERN: (0.64, 0.3), Part.BOW: (0.26, 0.62), Part.WHOLE: (0.4, 0.7)}[part]
        sketch.line(((turret, 0.5), (muzzle, 0.5)), 0.07, colours.TURRET)
        sketch.disc(0.14, colours.TURRET, turret)


def _wreck(sketch: Sketch, part: Part) -> None:
    sketch.polygon(_outline(part, -0.02), colours.RUST)
    sketch.polygon(_outline(part, 0.04), colours.WRECK)
    x, arm = {Part.STERN: 0.56, Part.BOW: 0.38, Part.WHOLE: 0.45}.get(part, 0.5), 0.14
    for lean in (arm, -arm):
        sketch.line(((x - arm, 0.5 - lean), (x + arm, 0.5 + lean)), 0.085, colours.RUST)


def _burst(sketch: Sketch) -> None:
    for reach, notch, colour in ((0.52, 0.31, colours.NIGHT), (0.43, 0.25, colours.FIRE), (0.26, 0.15, colours.FLASH)):
        spokes = ((notch if step % 2 else reach, step * pi / 8) for step in range(16))
        sketch.polygon(((0.5 + far * cos(angle), 0.5 + far * sin(angle)) for far, angle in spokes), colour)


def _brackets(sketch: Sketch) -> None:
    for width, arm, colour in ((0.15, 0.3, colours.NIGHT), (0.1, 0.26, colours.WHITE)):
        corner = ((0, 0), (arm, 0), (arm, width), (width, width), (width, arm), (0, arm))
        for right in (0, 1):
            for bottom in (0, 1):
                sketch.polygon(((abs(right - x), abs(bottom - y)) for x, y in corner), colour)
