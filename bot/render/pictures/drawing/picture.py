"""An image that is ready to send."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from bot.render.pictures.drawing.png import encode_png


class _File(NamedTuple):
    filename: str
    data: bytes
    alt_text: str


class Picture(_File):
    """It unpacks into three values, as an attachment takes them."""

    caption: str = ""  # The words that could not be drawn, for the message to show. Usually empty.

    def __new__(cls, filename: str, data: bytes, alt_text: str, caption: str = "") -> "Picture":
        picture = super().__new__(cls, filename, data, alt_text)
        picture.caption = caption
        return picture


def as_png(image: Image.Image) -> bytes:
    channels = np.asarray(image.convert("RGB")).reshape(image.height, -1)
    return encode_png(np.pad(channels, ((0, 0), (1, 0))))
