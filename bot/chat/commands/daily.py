"""/daily."""

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.present import present
from bot.chat.screen import Button, Screen, custom_id
from bot.render.daily import puzzle_name


@app_commands.command(description="Today's puzzle: the same hidden fleet for everybody, and one try")
@answers
async def daily(call: Call) -> Screen:
    snapshot = await call.service.daily.play(call.actor)
    view, screen = snapshot.view, await present(call, snapshot)
    if not view.status.is_over and view.day != call.service.daily.today():
        screen.blocks.insert(0, f"**{puzzle_name(view)}** is unfinished. Finish it, then `/daily` brings today's.")
        screen.rows.append([Button("Give up and play today's", custom_id("today", view.id), ButtonStyle.danger)])
    return screen


async def press_today(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.daily.play(call.actor, giving_up=int(game_id)))


FEATURE = Feature([daily], {"today": press_today})
