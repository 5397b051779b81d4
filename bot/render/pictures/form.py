"""Skill and guesses over a player's recent games, as two charts."""

from collections.abc import Sequence
from math import ceil

from PIL import Image

from bot.i18n.formats import decimal, listed
from bot.i18n.messages import _, pgettext
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.lettering import Footnotes, write
from bot.render.pictures.drawing.picture import Picture, as_png
from bot.render.pictures.drawing.plot import Plot, round_step
from bot.render.pictures.drawing.sketch import Point
from bot.render.pictures.parts.legend import Key, legend_image, symbol_size
from bot.render.pictures.parts.symbols import plain_tile
from bot.service.training.insights import RecentGame

_WIDTH, _HEIGHT, _MARGIN, _PLOT_LEFT, _PLOT_WIDTH, _PLOT_HEIGHT = 760, 660, 20, 80, 656, 190
_SKILL_TOP, _GUESSES_TOP, _HEADING = 16, 290, 62
_TITLE, _TEXT = 32, 26
_SANK_ALL, _CUT_SHORT = colours.FOAM, colours.SEA


def form_picture(games: Sequence[RecentGame]) -> Picture:
    image, footnotes = Image.new("RGB", (_WIDTH, _HEIGHT), colours.NIGHT), Footnotes()
    _draw_skill(image, games, footnotes)
    _draw_guesses(image, games, footnotes)
    alt_text = _(
        "Two charts of your recent games, oldest first. Skill: {skills}. Guesses: {guesses}.",
        skills=listed(decimal(game.summary.skill, places=0) for game in games),
        guesses=listed(str(game.guesses) for game in games),
    )
    return Picture("insights.png", as_png(image), alt_text, footnotes.caption)


def _draw_skill(image: Image.Image, games: Sequence[RecentGame], footnotes: Footnotes) -> None:
    # Translators: a chart's title. At most 40 characters.
    plot = _plot(image, _SKILL_TOP, footnotes.label(_("Skill (higher is better)")), len(games), 100, 25)
    line = [(number, game.summary.skill) for number, game in enumerate(games, 1)]
    plot.fill([[(1, 0), *line, (len(games), 0)]], colours.blend(colours.NIGHT, colours.SEA, 0.6))
    plot.trace(line, 4, colours.WHITE)


def _draw_guesses(image: Image.Image, games: Sequence[RecentGame], footnotes: Footnotes) -> None:
    most = max(game.guesses for game in games)
    step = round_step(most, 5)
    # Translators: a chart's title. At most 40 characters.
    title = footnotes.label(_("Guesses (fewer is better)"))
    plot = _plot(image, _GUESSES_TOP, title, len(games), ceil(most / step) * step, step)
    for colour, sank_all in ((_SANK_ALL, True), (_CUT_SHORT, False)):
        plot.fill((_bar(n, game.guesses) for n, game in enumerate(games, 1) if game.sank_all == sank_all), colour)
    below = plot.top + plot.height + _TEXT
    oldest, latest = footnotes.label(pgettext("axis", "Oldest")), footnotes.label(pgettext("axis", "Latest"))
    write(image, plot.left, below, oldest, _TEXT, colours.MUTED)
    write(image, plot.left + plot.width, below, latest, _TEXT, colours.MUTED, "right")
    # Translators: a chart's legend, for games played to the end and for the others. At most 22 characters each.
    meanings = ((_("Whole fleet sunk"), _SANK_ALL), (_("Game ended sooner"), _CUT_SHORT))
    keys = [Key(footnotes.label(meaning), plain_tile(symbol_size(_TEXT), colour)) for meaning, colour in meanings]
    legend = legend_image(keys, _TEXT, _WIDTH)
    image.paste(legend, ((_WIDTH - legend.width) // 2, below + _TEXT + 8))


def _plot(image: Image.Image, top: int, title: str, games: int, high: int, step: int) -> Plot:
    write(image, _MARGIN, top + 18, title, _TITLE, colours.WHITE, room=_WIDTH - 2 * _MARGIN)
    plot = Plot(image, _PLOT_LEFT, top + _HEADING, _PLOT_WIDTH, _PLOT_HEIGHT, games, 0, high)
    for value in range(0, high + 1, step):
        plot.rule(value, str(value))
    return plot


def _bar(game: int, height: float) -> list[Point]:
    left, right = game - 0.36, game + 0.36
    return [(left, 0), (left, height), (right, height), (right, 0)]
