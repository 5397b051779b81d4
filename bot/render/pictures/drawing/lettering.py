"""Text in Roboto, which has Latin, Greek and Cyrillic. What it lacks is never drawn: see `Footnotes`."""

from functools import lru_cache
from importlib.resources import files
from threading import Lock
from typing import Literal
from unicodedata import category, normalize

from PIL import Image, ImageDraw, ImageFont

from bot.render.pictures.drawing.colours import Colour

Align = Literal["left", "centre", "right"]

_FONT_FILE = str(files("font_roboto") / "files" / "Roboto-Medium.ttf")
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "centre": 0.5, "right": 1}
_CAPITAL_HEIGHT = 0.7
_SMALLEST_SHARE = 0.7  # Of its size, to which a text may shrink and still be read on a phone.
_IN_NO_FONT = "\uffff"
_font_lock = Lock()  # A FreeType face serves one thread at a time.


def write(
    image: Image.Image,
    x: float,
    middle: float,
    text: str,
    size: int,
    colour: Colour,
    align: Align = "left",
    room: int | None = None,
) -> None:
    """Capitals and digits are centred on `middle`. A text wider than `room` shrinks, and is then cut short."""
    if room is not None:
        text, size = _fitted(text, size, room)
    stencil = _stencil(text, size)
    left = x - stencil.width * _SHARE_LEFT_OF_ANCHOR[align]
    image.paste(colour, (round(left), round(middle + size * (_CAPITAL_HEIGHT / 2 - 1))), stencil)


def text_width(text: str, size: int) -> int:
    return _stencil(text, size).width


@lru_cache(maxsize=512)
def can_draw(text: str) -> bool:
    return all(map(_has_glyph, normalize("NFC", text)))


@lru_cache(maxsize=2048)
def _has_glyph(character: str) -> bool:
    """A font draws the same stand-in for everything that it lacks."""
    return not category(character).startswith("C") and _shape(character) != _shape(_IN_NO_FONT)


def _shape(character: str) -> tuple[float, bytes]:
    with _font_lock:
        font = _font(24)
        return font.getlength(character), bytes(font.getmask(character))


def _fitted(text: str, size: int, room: int) -> tuple[str, int]:
    smallest = round(size * _SMALLEST_SHARE)
    while size > smallest and _length(text, size) > room:
        size -= 1
    kept, shown = len(text), text
    while kept > 1 and _length(shown, size) > room:
        kept -= 1
        shown = text[:kept].rstrip() + "…"
    return shown, size


def _length(text: str, size: int) -> int:
    with _font_lock:
        return round(_font(size).getlength(text)) + 2


@lru_cache(maxsize=384)
def _stencil(text: str, size: int) -> Image.Image:
    """The baseline is `size` from the top."""
    drawable = "".join(filter(_has_glyph, normalize("NFC", text)))
    stencil = Image.new("L", (_length(drawable, size), round(size * 1.3)))
    with _font_lock:
        ImageDraw.Draw(stencil).text((1, size), drawable, 255, _font(size), anchor="ls")
    return stencil


@lru_cache(maxsize=24)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The other engine is missing on some machines, and every host should get the same picture.
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


class Footnotes:
    """Words that the font cannot draw, such as Japanese, go in the message, and a number stands in for them."""

    def __init__(self) -> None:
        self._marks: dict[str, str] = {}

    def label(self, words: str) -> str:
        """What to draw for `words`."""
        if can_draw(words):
            return words
        return self._marks.setdefault(words, f"[{len(self._marks) + 1}]")

    @property
    def caption(self) -> str:
        return " · ".join(f"{mark} {words}" for words, mark in self._marks.items())
