"""Insights as messages: how a player shoots, and how they hide."""

from functools import partial

from discord import app_commands

from bot.ai.coach.advice import Advice
from bot.chat.board.grids import bold, small
from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Attachment, Screen, code_block
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD
from bot.i18n.messages import translate
from bot.render.pictures.form import form_picture
from bot.render.pictures.hiding import hiding_picture
from bot.render.training import insights as words
from bot.render.training.coaching import HEAT_MARKS_MEAN, heat_grid
from bot.service.core.actor import Style
from bot.service.training.insights import Form, Hiding


def insights_screen(form: Form, chart: Attachment | None, hiding: Hiding, heat_map: Attachment | None) -> Screen:
    """A message holds one picture, so with two of them the second part follows as a message of its own."""
    shooting, hidden = _form_blocks(form), _hiding_blocks(hiding, heat_map)
    if chart and hiding.knowledge:
        return Screen(shooting, attachment=chart, aside=Screen(hidden, attachment=heat_map))
    return Screen([*shooting, *hidden], attachment=chart or heat_map)


def _form_blocks(form: Form) -> list[str]:
    if not form.is_enough:
        return [words.too_few_games(form), small(words.games_counted())]
    return [
        bold(words.form_title(form)),
        *words.average_lines(form),
        *words.phase_lines(form),
        bold(words.practice_line(form)),
        small(words.games_counted()),
    ]


def _hiding_blocks(hiding: Hiding, heat_map: Attachment | None) -> list[str]:
    blocks = [bold(words.hiding_title())]
    if hiding.knowledge is None:
        return [*blocks, words.too_few_fleets(hiding.fleets)]
    blocks += [words.habit_line(habit) for habit in hiding.knowledge.habits] or [words.no_habits()]
    blocks.append(small(words.fleets_seen(hiding.fleets)))
    if heat_map is None:
        grid = heat_grid(Chart.blank(STANDARD), Advice((), hiding.knowledge.chances))
        blocks += [code_block(grid), small(translate(HEAT_MARKS_MEAN))]
    return blocks


@app_commands.command(description="Your recent form, what to practise, and what the expert knows about you")
@answers
async def insights(call: Call) -> Screen:
    form, hiding = await call.service.insights.form(call.actor), await call.service.insights.hiding(call.actor)
    chart = await call.draw(partial(form_picture, form.games)) if form.is_enough else None
    heat_map = None
    if hiding.knowledge and hiding.style is Style.PICTURE:
        heat_map = await call.draw(partial(hiding_picture, hiding.knowledge.chances))
    return insights_screen(form, chart, hiding, heat_map)


FEATURE = Feature([insights], {})
