"""/daily, and the recap's job."""

from discord import app_commands

from bot.chat.board.layout import NO_EXTRAS
from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen
from bot.chat.daily.jobs import post_recap
from bot.chat.daily.screens import overdue_extras
from bot.chat.play.present import present
from bot.service.daily.recaps import RECAP


@app_commands.command(description="Today's board: the same hidden fleet for everybody, and one try")
@answers
async def daily(call: Call) -> Screen:
    return await press_daily(call)


async def press_daily(call: Call, *_marks: str) -> Screen:
    snapshot = await call.service.daily.play(call.actor)
    view = snapshot.view
    is_overdue = not view.status.is_over and view.day != call.service.daily.today()
    return await present(call, snapshot, extras=overdue_extras(view) if is_overdue else NO_EXTRAS)


async def press_today(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.daily.play(call.actor, giving_up=int(game_id)))


FEATURE = Feature([daily], {"daily": press_daily, "today": press_today}, jobs={RECAP: post_recap})
