"""/insights."""

from functools import partial

from discord import app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.screen import Screen
from bot.chat.screens.insights import insights_screen
from bot.render.pictures.form import form_picture
from bot.render.pictures.hiding import hiding_picture
from bot.service.actor import Style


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
