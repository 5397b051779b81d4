"""The colours of a board, and the blends that smooth their edges: few enough for one byte a pixel."""

from functools import cache
from itertools import product

from PIL import Image

from bot.render.pictures.drawing import colours

SPARE_INDEX = 255  # No colour has it.
_BLEND_STEPS = 8


@cache
def board_palette() -> bytes:
    grounds = (colours.NIGHT, colours.SEA, colours.SPENT_SEA)
    inks = (colours.WHITE, colours.MUTED, colours.FOAM, colours.RUST, colours.FIRE, colours.FLASH)
    edges = [
        *product(grounds, inks),
        (colours.NIGHT, colours.SEA),
        (colours.NIGHT, colours.SPENT_SEA),
        (colours.NIGHT, colours.RULE),
        (colours.HULL, colours.DECK),
        (colours.DECK, colours.TURRET),
        (colours.WRECK, colours.RUST),
        (colours.FIRE, colours.FLASH),
    ]
    shades = dict.fromkeys(
        colours.blend(start, end, step / _BLEND_STEPS) for start, end in edges for step in range(_BLEND_STEPS + 1)
    )
    return bytes(channel for shade in shades for channel in shade).ljust(3 * SPARE_INDEX, b"\0")


def in_palette(image: Image.Image) -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette(board_palette())
    return image.quantize(palette=holder, dither=Image.Dither.NONE)
