"""An image that is ready to send."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image


class Picture(NamedTuple):
    filename: str
    data: bytes
    alt_text: str


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
