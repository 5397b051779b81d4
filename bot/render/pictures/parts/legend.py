"""Says what each symbol means."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PIL import Image

from bot.game.board.rules import Rules
from bot.i18n.messages import Message, Translatable, pgettext, translate
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.lettering import Footnotes, text_width, write
from bot.render.pictures.parts.symbols import tile_image
from bot.render.pictures.parts.tiles import Mark, Part, Tile

Meaning = tuple[str | Translatable, Tile]

SHIP: Meaning = (Message("Ship"), Tile(part=Part.WHOLE))
# Translators: in a picture's legend, the most recent shot. About 12 characters.
LATEST: Meaning = (Message("Latest"), Tile(latest=True))
# Translators: in a picture's legend, a cell chosen for a salvo that is not fired yet. About 12 characters.
AIMED: Meaning = (Message("Aimed"), Tile(aimed=True))


class Key(NamedTuple):
    meaning: str
    symbol: Image.Image


def symbol_size(text_size: int) -> int:
    return round(text_size * 1.5)


def shot_meanings(rules: Rules) -> list[tuple[str, Tile]]:
    meanings = [
        (pgettext("legend", "Hit"), Tile(Mark.HIT)),
        (pgettext("legend", "Sunk"), Tile(Mark.SUNK, Part.WHOLE)),
        (pgettext("legend", "Miss"), Tile(Mark.MISS)),
    ]
    return [*meanings, (pgettext("legend", "No ship"), Tile(Mark.CLEAR))] if rules.spacing else meanings


def labelled(meanings: Sequence[Meaning], footnotes: Footnotes) -> list[tuple[str, Tile]]:
    return [(footnotes.label(translate(meaning)), tile) for meaning, tile in meanings]


def tile_keys(meanings: Sequence[Meaning], text_size: int) -> list[Key]:
    return [Key(translate(meaning), tile_image(tile, symbol_size(text_size))) for meaning, tile in meanings]


def legend_image(keys: Sequence[Key], text_size: int, max_width: int) -> Image.Image:
    """As few rows as fit, evenly filled, so a `max_width` of 0 gives a column."""
    side, gap = symbol_size(text_size), text_size * 2 // 3
    indent, row_height = side + text_size // 3, side + text_size // 2
    widths = [indent + text_width(key.meaning, text_size) + gap for key in keys]
    for rows in range(1, len(keys) + 1):
        columns = ceil(len(keys) / rows)
        column_widths = [max(widths[column::columns]) for column in range(columns)]
        if sum(column_widths) - gap <= max_width:
            break
    size = (sum(column_widths) - gap, (len(keys) - 1) // columns * row_height + side)
    image = Image.new("RGB", size, colours.NIGHT)
    for index, key in enumerate(keys):
        row, column = divmod(index, columns)
        x, y = sum(column_widths[:column]), row * row_height
        image.paste(key.symbol, (x, y))
        write(image, x + indent, y + side / 2, key.meaning, text_size, colours.MUTED)
    return image
