"""/help."""

from discord import app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.screen import Screen
from bot.chat.screens.help import TOPICS, help_screen, topic_screen
from bot.service.choosing import FIRING


@app_commands.command(name="help", description="How to play")
@answers
async def show_help(call: Call) -> Screen:
    return await press_help(call)


async def press_help(call: Call, topic: str = "") -> Screen:
    if topic in TOPICS:
        return topic_screen(topic)
    return help_screen(await call.service.games.likeliest_here(call.actor, FIRING))


FEATURE = Feature([show_help], {"help": press_help})
