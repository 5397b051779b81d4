"""Says what each symbol means."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.game.rules import Rules
from bot.render.pictures import colours
from bot.render.pictures.lettering import text_width, write
from bot.render.pictures.symbols import tile_image
from bot.render.pictures.tiles import Mark, Part, Tile

SHIP = ("Ship", Tile(part=Part.WHOLE))
LATEST = ("Latest", Tile(latest=True))


class Key(NamedTuple):
    meaning: str
    symbol: Image.Image


def symbol_size(text_size: int) -> int:
    return round(text_size * 1.5)


def shot_meanings(rules: Rules) -> list[tuple[str, Tile]]:
    meanings = [("Hit", Tile(Mark.HIT)), ("Sunk", Tile(Mark.SUNK, Part.WHOLE)), ("Miss", Tile(Mark.MISS))]
    return [*meanings, ("No ship", Tile(Mark.CLEAR))] if rules.spacing else meanings


def tile_keys(meanings: Sequence[tuple[str, Tile]], text_size: int) -> list[Key]:
    return [Key(meaning, tile_image(tile, symbol_size(text_size))) for meaning, tile in meanings]


def legend_image(keys: Sequence[Key], text_size: int, max_width: int) -> Image.Image:
    """Keys run left to right and wrap, so a `max_width` of 0 gives a column."""
    side = symbol_size(text_size)
    indent, places, x, y, width = side + text_size // 3, [], 0, 0, 0
    for key in keys:
        needed = indent + text_width(key.meaning, text_size)
        if x and x + needed > max_width:
            x, y = 0, y + side + text_size // 2
        places.append((x, y))
        width = max(width, x + needed)
        x += needed + text_size * 2 // 3
    image = Image.new("RGB", (width, y + side), colours.NIGHT)
    for key, (x, y) in zip(keys, places, strict=True):
        image.paste(key.symbol, (x, y))
        write(image, x + indent, y + side / 2, key.meaning, text_size, colours.MUTED)
    return image
