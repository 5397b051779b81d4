"""/settings and /forget-me."""

from typing import Literal

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.screen import Button, Screen, cancel_button, custom_id, say
from bot.game.errors import Refusal
from bot.service.actor import Style

FORGET_QUESTION = (
    "Delete everything stored about you, in every server? That is your name, settings, games, standings and ratings. "
    "You resign any duel in progress, and past opponents keep their results, against an anonymous player. "
    "This cannot be undone."
)


@app_commands.command(description="Choose how your boards look")
@app_commands.describe(style="text (default) or picture")
@answers
async def settings(call: Call, style: Literal["text", "picture"] | None = None) -> Screen:
    current = await call.service.account.style(call.actor, Style(style) if style else None)
    return say(f"Your style is **{current}**, for boards, hints and reviews. `/board` shows your game in it.")


@app_commands.command(name="forget-me", description="Delete everything stored about you")
@answers
async def forget_me(call: Call) -> Screen:
    delete = Button("Delete", custom_id("forget", call.actor.id), ButtonStyle.danger)
    return Screen([FORGET_QUESTION], [[delete, cancel_button()]])


async def press_delete(call: Call, player_id: str) -> Screen:
    if int(player_id) != call.actor.id:
        raise Refusal("That button is someone else's. `/forget-me` gives you your own.")
    duels = await call.service.account.forget(call.actor)
    screen = say("Your data has been deleted.", in_place=True)
    screen.after = lambda _: call.interaction.client.duel_boards.refresh_games(duels)
    return screen


async def press_cancel(_: Call) -> Screen:
    return say("Nothing has changed.", in_place=True)


FEATURE = Feature([settings, forget_me], {"forget": press_delete, "cancel": press_cancel})
