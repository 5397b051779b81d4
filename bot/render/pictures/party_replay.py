"""A finished party as an animation, a round to a frame."""

from collections.abc import Iterator

from PIL import Image

from bot.game.board.chart import Chart
from bot.game.board.grid import mask_of
from bot.game.match.view import BoardView
from bot.game.party.view import PartyView
from bot.i18n.messages import _
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.gif import as_gif
from bot.render.pictures.drawing.lettering import Footnotes
from bot.render.pictures.drawing.picture import Picture
from bot.render.pictures.parts.legend import LATEST, SHIP, labelled, shot_meanings, tile_keys
from bot.render.pictures.parts.panel import Panel
from bot.render.pictures.parts.sheet import Scale, Sheet
from bot.render.pictures.replay import CLOSING_MS, draw_progress

ROUND_MS = 900


def party_replay_picture(view: PartyView) -> Picture:
    footnotes = Footnotes()
    description = _("A replay of the party, round by round.")
    return Picture("party.gif", as_gif(_frames(view, footnotes)), description, footnotes.caption)


def _frames(view: PartyView, footnotes: Footnotes) -> Iterator[tuple[Image.Image, int]]:
    rules = view.rules
    cell_size, text_size = Scale.of(rules.grid, span=520, smallest_cell=22)
    sheet = Sheet(
        [Panel(footnotes.label(_("Party")), rules, cell_size, text_size)],
        tile_keys(labelled([SHIP, *shot_meanings(rules), LATEST], footnotes), text_size),
        side_by_side=False,
        footer_height=round(1.4 * text_size),
    )
    chart = Chart.blank(rules)
    for number, landings in enumerate([(), *view.rounds]):
        cells = tuple(landing.cell for landing in landings)
        chart = chart.after(cells, view.ships)
        sheet.show(0, BoardView(chart, view.ships, mask_of(cells)))
        sheet.image.paste(colours.NIGHT, sheet.footer)
        draw_progress(sheet, number, len(view.rounds), text_size)
        yield sheet.image, CLOSING_MS if number == len(view.rounds) else ROUND_MS
