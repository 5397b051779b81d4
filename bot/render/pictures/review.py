"""Luck and skill over a game, as two charts."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, floor

from PIL import Image, ImageDraw

from bot.ai.coach.advice import Review, ReviewedShot
from bot.i18n.formats import decimal, percent, signed
from bot.i18n.messages import _
from bot.render.pictures.alt_text import describe_cost, describe_review
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.lettering import Footnotes, can_draw, text_width, write
from bot.render.pictures.drawing.picture import Picture, as_png
from bot.render.pictures.drawing.plot import Plot, round_step, shot_axis_label
from bot.render.pictures.drawing.sketch import Point, Sketch
from bot.render.pictures.parts.legend import Key, legend_image, symbol_size
from bot.render.pictures.parts.symbols import plain_tile

_WIDTH, _MARGIN, _PLOT_LEFT, _PLOT_WIDTH, _PLOT_HEIGHT = 760, 20, 96, 636, 200
_LUCK_TOP, _SKILL_TOP, _COSTS_TOP, _COST_HEIGHT = 20, 350, 750, 44
_TITLE, _TEXT, _BADGE = 34, 26, 36
_TAKEN, _FORGONE = colours.FOAM, colours.blend(colours.NIGHT, colours.FIRE, 0.62)
_MOST_SEPARATE_BARS = 110


def review_picture(review: Review) -> Picture:
    image = Image.new("RGB", (_WIDTH, _COSTS_TOP + _COST_HEIGHT * len(review.costliest)), colours.NIGHT)
    footnotes = Footnotes()
    _draw_luck(image, review, footnotes)
    _draw_skill(image, review, footnotes)
    for rank, shot in enumerate(review.costliest):
        x, y = _MARGIN + _BADGE + 12, _COSTS_TOP + _COST_HEIGHT * rank + 10
        _draw_badge(image, _MARGIN + _BADGE / 2, y, rank + 1)
        write(image, x, y, _cost_label(shot), _TEXT, colours.WHITE, room=_WIDTH - _MARGIN - x)
    return Picture("review.png", as_png(image), describe_review(review), footnotes.caption)


def _cost_label(shot: ReviewedShot) -> str:
    """It needs no footnote, since the message lists these shots anyway."""
    words = describe_cost(shot)
    return words if can_draw(words) else f"#{shot.number}: {percent(shot.chance)} / {percent(shot.best_chance)}"


def _draw_heading(image: Image.Image, top: int, title: str, meaning: str) -> None:
    width = _WIDTH - 2 * _MARGIN
    title_room = min(text_width(title, _TITLE), width // 2)
    write(image, _MARGIN, top + 18, title, _TITLE, colours.WHITE, room=title_room)
    write(image, _WIDTH - _MARGIN, top + 20, meaning, _TEXT, colours.MUTED, "right", width - title_room - _MARGIN)


def _draw_luck(image: Image.Image, review: Review, footnotes: Footnotes) -> None:
    title = footnotes.label(_("Luck {luck}", luck=signed(review.luck)))
    # Translators: says what a chart shows. At most 45 characters.
    _draw_heading(image, _LUCK_TOP, title, footnotes.label(_("hits above or below expectation")))
    luck = list(accumulate((shot.hit - shot.chance for shot in review.shots), initial=0.0))
    step = round_step(max(luck) - min(luck), 4)
    low, high = floor(min(luck) / step - 0.05) * step, ceil(max(luck) / step + 0.05) * step
    plot = Plot(image, _PLOT_LEFT, _LUCK_TOP + 62, _PLOT_WIDTH, _PLOT_HEIGHT, len(review.shots) or 1, low, high)
    for value in range(low, high + 1, step):
        plot.rule(value, f"{value:+}" if value else "0")
    line = [(shot + 0.5, value) for shot, value in enumerate(luck)]
    plot.fill([[*line, (line[-1][0], 0)]], colours.SEA)
    plot.rule(0, "", colours.MUTED)
    plot.trace(line, 4 if plot.shots <= _MOST_SEPARATE_BARS else 2, colours.WHITE)
    plot.number_shots(footnotes.label(shot_axis_label()))


def _draw_skill(image: Image.Image, review: Review, footnotes: Footnotes) -> None:
    skill = decimal(review.skill, places=0) if review.shows_skill else "–"
    title = footnotes.label(_("Skill {skill} of 100", skill=skill))
    # Translators: says what a chart shows. At most 38 characters.
    _draw_heading(image, _SKILL_TOP, title, footnotes.label(_("each shot's chance of a hit")))
    shots = review.shots
    plot = Plot(image, _PLOT_LEFT, _SKILL_TOP + 92, _PLOT_WIDTH, _PLOT_HEIGHT, len(shots) or 1, 0, 1)
    for value in (0, 0.5, 1):
        plot.rule(value, percent(value))
    half = 0.38 if len(shots) <= _MOST_SEPARATE_BARS else 0.5
    plot.fill((_bar(shot.number, half, shot.best_chance) for shot in shots if shot.cost > 0), _FORGONE)
    plot.fill((_bar(shot.number, half, shot.chance) for shot in shots), _TAKEN)
    plot.number_shots(footnotes.label(shot_axis_label()))
    _mark_costliest(plot, review.costliest)
    side = symbol_size(_TEXT - 2)
    keys = [
        Key(footnotes.label(_("Your shot")), plain_tile(side, _TAKEN)),
        Key(footnotes.label(_("Best available")), plain_tile(side, _FORGONE)),
    ]
    legend = legend_image(keys, _TEXT, _WIDTH)
    image.paste(legend, ((_WIDTH - legend.width) // 2, plot.top + plot.height + 48))


def _bar(shot: int, half_width: float, height: float) -> list[Point]:
    left, right = shot - half_width, shot + half_width
    return [(left, 0), (left, height), (right, height), (right, 0)]


def _mark_costliest(plot: Plot, costliest: Sequence[ReviewedShot]) -> None:
    """Badges stand above the chart, pushed apart where their shots are close together."""
    ranked = sorted(enumerate(costliest, 1), key=lambda entry: entry[1].number)
    pen, y, pitch, x = ImageDraw.Draw(plot.image), plot.top - 30, _BADGE + 4, 0.0
    for place, (rank, shot) in enumerate(ranked, 1):
        bar_x, furthest = plot.x(shot.number), plot.left + plot.width - pitch * (len(ranked) - place)
        x = min(max(bar_x, x + pitch), furthest)
        pen.line([(x, y + _BADGE / 3), (bar_x, plot.top - 2), (bar_x, plot.y(shot.best_chance))], colours.FLASH, 2)
        _draw_badge(plot.image, x, y, rank)


def _draw_badge(image: Image.Image, x: float, y: float, rank: int) -> None:
    sketch = Sketch(_BADGE)
    sketch.disc(0.49, colours.FLASH)
    disc = sketch.finish()
    image.paste(disc, (round(x - _BADGE / 2), round(y - _BADGE / 2)), disc)
    write(image, x, y, str(rank), _TEXT, colours.NIGHT, "centre")
