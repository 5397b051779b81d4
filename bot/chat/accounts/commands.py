"""/settings and /forget-me."""

from typing import Literal

from discord import app_commands

from bot.chat.accounts.screens import forget_question, settings_screen
from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen, say
from bot.game.errors import Refusal
from bot.i18n.formats import language_name
from bot.i18n.languages import languages, speaking
from bot.i18n.messages import Message, _
from bot.service.accounts.account import AUTOMATIC
from bot.service.core.actor import NoticeMode, Style


@app_commands.command(description="Choose how your boards look, how you hear of your turn, and your language")
@app_commands.describe(
    style="How boards are drawn. Pictures carry a full description for screen readers",
    notices="How you hear that a duel waits for you (default: mention)",
    language="The language of what only you see (default auto: the one that you use in Discord)",
)
@app_commands.choices(
    language=[
        app_commands.Choice(name=AUTOMATIC, value=AUTOMATIC),
        *(app_commands.Choice(name=language_name(code), value=code) for code in languages()),
    ]
)
@answers
async def settings(
    call: Call,
    style: Literal["text", "picture", "emoji"] | None = None,
    notices: Literal["mention", "dm", "off"] | None = None,
    language: str | None = None,
) -> Screen:
    return await _change(call, style, notices, language)


async def press_prefer(call: Call, setting: str, value: str) -> Screen:
    if setting == "blocks":
        await call.service.safety.unblock_everybody(call.actor.id)
        return await _change(call)
    return await _change(call, **{setting: value})


async def _change(
    call: Call,
    style: str | None = None,
    notices: str | None = None,
    language: str | None = None,
    name: str | None = None,
) -> Screen:
    account = call.service.account
    chosen = await account.preferences(
        call.actor,
        Style(style) if style else None,
        NoticeMode(notices) if notices else None,
        language,
        None if name is None else name == "shown",
    )
    with speaking(await account.language(call.actor)):
        return settings_screen(chosen, await call.service.safety.blocks(call.actor.id))


@app_commands.command(name="forget-me", description="Delete everything stored about you")
@answers
async def forget_me(call: Call) -> Screen:
    return forget_question(call.actor.id)


async def press_delete(call: Call, player_id: str) -> Screen:
    if int(player_id) != call.actor.id:
        raise Refusal(Message("That button is someone else's. `/forget-me` gives you your own."))
    await call.service.account.forget(call.actor)
    return say(_("Your data has been deleted."), in_place=True)


async def press_cancel(_: Call) -> Screen:
    return say(Message("Nothing has changed.").translated(), in_place=True)


FEATURE = Feature([settings, forget_me], {"prefer": press_prefer, "forget": press_delete, "cancel": press_cancel})
