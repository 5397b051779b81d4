"""Where the expert expects a player's ships, as a heat map."""

from collections.abc import Sequence

from bot.game.board.rules import STANDARD
from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import listed, percent
from bot.i18n.messages import _, pgettext
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.lettering import Footnotes, write
from bot.render.pictures.drawing.picture import Picture, as_png
from bot.render.pictures.parts.legend import Key, symbol_size
from bot.render.pictures.parts.panel import Panel
from bot.render.pictures.parts.sheet import Scale, Sheet
from bot.render.pictures.parts.symbols import plain_tile

CELLS_DESCRIBED = 10


def hiding_picture(chances: Sequence[float]) -> Picture:
    (cell_size, text_size), footnotes = Scale.of(STANDARD.grid), Footnotes()
    ends = ((pgettext("legend", "Unlikely"), 0), (pgettext("legend", "Likeliest"), 1))
    side = symbol_size(text_size)
    keys = [Key(footnotes.label(meaning), plain_tile(side, colours.heat_colour(heat))) for meaning, heat in ends]
    sheet = Sheet([Panel(footnotes.label(_("Chance of a hit, in %")), STANDARD, cell_size, text_size)], keys)
    hottest = max(chances)
    for cell, chance in enumerate(chances):
        heat = chance / hottest
        tile = plain_tile(cell_size, colours.heat_colour(heat))
        ink = colours.NIGHT if heat > 0.48 else colours.WHITE
        write(tile, cell_size / 2, cell_size / 2, str(round(100 * chance)), text_size, ink, "centre")
        sheet.image.paste(tile, sheet.panels[0].corner(cell))
    return Picture("hiding.png", as_png(sheet.image), _describe(chances), footnotes.caption)


def _describe(chances: Sequence[float]) -> str:
    likeliest = sorted(range(len(chances)), key=lambda cell: -chances[cell])[:CELLS_DESCRIBED]
    cells = listed(f"{cell_name(STANDARD, cell)} {percent(chances[cell])}" for cell in likeliest)
    return _("A heat map of where the expert expects your ships. The likeliest cells: {cells}.", cells=cells)
