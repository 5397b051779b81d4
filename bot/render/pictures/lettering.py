"""Text in Pillow's own font, which has ASCII and `·` but no `×`, dashes or arrows."""

from functools import lru_cache
from threading import Lock
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.render.pictures.colours import Colour

Align = Literal["left", "centre", "right"]

_SHARE_LEFT_OF_ANCHOR = {"left": 0, "centre": 0.5, "right": 1}
_CAPITAL_HEIGHT = 0.7
_font = lru_cache(maxsize=24)(ImageFont.load_default)
_font_lock = Lock()  # A FreeType face serves one thread at a time.


def write(
    image: Image.Image, x: float, middle: float, text: str, size: int, colour: Colour, align: Align = "left"
) -> None:
    """Capitals and digits are centred on `middle`."""
    stencil = _stencil(text, size)
    left = x - stencil.width * _SHARE_LEFT_OF_ANCHOR[align]
    image.paste(colour, (round(left), round(middle + size * (_CAPITAL_HEIGHT / 2 - 1))), stencil)


def text_width(text: str, size: int) -> int:
    return _stencil(text, size).width


@lru_cache(maxsize=384)
def _stencil(text: str, size: int) -> Image.Image:
    """The baseline is `size` from the top. An outline thickens the font's one weight, so that it survives shrinking."""
    with _font_lock:
        font = _font(size)
        stencil = Image.new("L", (round(font.getlength(text)) + 2, round(size * 1.3)))
        pen = ImageDraw.Draw(stencil)
        pen.text((1, size), text, 255, font, anchor="ls", stroke_width=size / 80)
    return stencil
