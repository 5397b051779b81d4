"""Writes a GIF one frame at a time. `Image.save` would hold every frame in memory until the end."""

from collections.abc import Iterable
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from bot.render.pictures.drawing.palette import SPARE_INDEX, in_palette

_UNCHANGED = SPARE_INDEX  # It is transparent.
_LEAVE_IN_PLACE = 1
_TRAILER = b";"
_WHERE_ZERO = [255] + [0] * 255


def as_gif(frames: Iterable[tuple[Image.Image, int]]) -> bytes:
    """Each frame comes with its milliseconds, and is encoded before the next is asked for."""
    file, previous = BytesIO(), None
    for image, duration in frames:
        frame = in_palette(image)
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
