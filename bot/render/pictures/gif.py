"""Writes a GIF one frame at a time. `Image.save` would hold every frame in memory until the end."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from itertools import product

from PIL import GifImagePlugin, Image, ImageChops

from bot.render.pictures import colours

_UNCHANGED = 255  # The transparent index, which the palette leaves free.
_LEAVE_IN_PLACE = 1
_TRAILER = b";"
_WHERE_ZERO = [255] + [0] * 255


def as_gif(frames: Iterable[tuple[Image.Image, int]]) -> bytes:
    """Each frame comes with its milliseconds, and is encoded before the next is asked for."""
    file, previous = BytesIO(), None
    palette = Image.new("P", (1, 1))
    palette.putpalette(_palette())
    for image, duration in frames:
        frame = image.quantize(palette=palette, dither=Image.Dither.NONE)
        if previous is None:
            header, _ = GifImagePlugin.getheader(frame.copy(), info={"loop": 0})
            file.writelines(header)
            patch, corner = frame, (0, 0)
        else:
            patch, corner = _changes(previous, frame)
        file.writelines(
            GifImagePlugin.getdata(patch, corner, duration=duration, transparency=_UNCHANGED, disposal=_LEAVE_IN_PLACE)
        )
        previous = frame
    file.write(_TRAILER)
    return file.getvalue()


def _changes(previous: Image.Image, frame: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    difference = ImageChops.difference(previous, frame)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = frame.crop(box)
    patch.paste(_UNCHANGED, mask=difference.crop(box).point(_WHERE_ZERO, "1"))
    return patch, box[:2]


@cache
def _palette() -> bytes:
    """The colours of a board, and the blends that smooth their edges."""
    grounds = (colours.NIGHT, colours.SEA, colours.SPENT_SEA)
    inks = (colours.WHITE, colours.MUTED, colours.FOAM, colours.RUST, colours.FIRE, colours.FLASH)
    edges = [
        *product(grounds, inks),
        (colours.NIGHT, colours.SEA),
        (colours.NIGHT, colours.RULE),
        (colours.HULL, colours.DECK),
        (colours.DECK, colours.TURRET),
        (colours.WRECK, colours.RUST),
        (colours.FIRE, colours.FLASH),
    ]
    shades = dict.fromkeys(colours.blend(start, end, step / 8) for start, end in edges for step in range(9))
    return bytes(channel for shade in shades for channel in shade).ljust(3 * _UNCHANGED, b"\0")
