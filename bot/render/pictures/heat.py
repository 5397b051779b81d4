"""A hint as a heat map."""

from functools import lru_cache

from PIL import Image

from bot.ai.coach.advice import Advice
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of
from bot.game.match.view import BoardView
from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import percent
from bot.i18n.messages import _
from bot.render.pictures.alt_text import describe_advice
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.lettering import Footnotes, text_width, write
from bot.render.pictures.drawing.picture import Picture, as_png
from bot.render.pictures.parts.legend import Key, labelled, shot_meanings, symbol_size, tile_keys
from bot.render.pictures.parts.panel import Panel
from bot.render.pictures.parts.sheet import Scale, Sheet
from bot.render.pictures.parts.symbols import plain_tile, sight


def heat_picture(chart: Chart, advice: Advice) -> Picture:
    cell_size, text_size = Scale.of(chart.rules.grid)
    footnotes = Footnotes()
    panel = Panel(footnotes.label(_("Chance of a hit, in %")), chart.rules, cell_size, text_size)
    order = (
        _("Fire at {cell}", cell=cell_name(chart.rules, advice.cells[0])) if len(advice.cells) == 1 else _("Fire here")
    )
    keys = [Key(footnotes.label(order), _sight_on_heat(symbol_size(text_size)))]
    keys += tile_keys(labelled(shot_meanings(chart.rules), footnotes), text_size)
    sheet = Sheet([panel], keys, footer_height=text_size)
    sheet.show(0, BoardView(chart, (), 0))
    hottest = max(advice.chances)
    for cell in cells_of(chart.untried):
        chance = advice.chances[cell]
        tile = _chance_tile(cell_size, chance, chance / hottest if hottest else 0, cell in advice.cells)
        sheet.image.paste(tile, sheet.panels[0].corner(cell))
    _draw_scale(sheet, hottest, text_size)
    return Picture("hint.png", as_png(sheet.image), describe_advice(chart, advice), footnotes.caption)


def _chance_tile(size: int, chance: float, heat: float, recommended: bool) -> Image.Image:
    tile = plain_tile(size, colours.heat_colour(heat))
    ink = colours.NIGHT if heat > 0.48 else colours.WHITE
    number = percent(chance).replace("%", "").strip()
    text_size = round(size * (0.46 if len(number) < 3 else 0.36))
    if recommended:
        tile.paste(sight(size), mask=sight(size))
        ink, text_size = colours.WHITE, round(text_size * 0.85)
    if chance or recommended:
        write(tile, size / 2, size / 2, number, text_size, ink, "centre")
    return tile


def _sight_on_heat(size: int) -> Image.Image:
    tile = plain_tile(size, colours.heat_colour(1))
    tile.paste(sight(size), mask=sight(size))
    return tile


def _draw_scale(sheet: Sheet, hottest: float, text_size: int) -> None:
    left, top, right, bottom = sheet.footer
    write(sheet.image, left, (top + bottom) / 2, percent(0), text_size, colours.MUTED)
    write(sheet.image, right, (top + bottom) / 2, percent(hottest), text_size, colours.MUTED, "right")
    start = left + text_width(percent(0), text_size) + text_size // 2
    end = right - text_width(percent(hottest), text_size) - text_size // 2
    sheet.image.paste(_gradient(end - start, bottom - top - 6), (start, top + 3))


@lru_cache(maxsize=16)
def _gradient(width: int, height: int) -> Image.Image:
    line = Image.new("RGB", (width, 1))
    line.putdata([colours.heat_colour(x / width) for x in range(width)])
    return line.resize((width, height))
