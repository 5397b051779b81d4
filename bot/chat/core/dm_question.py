"""Asks a player whom a notice could not reach whether they want DMs."""

from discord import ButtonStyle

from bot.chat.core.screen import Button, Screen, cancel_button, custom_id
from bot.i18n.messages import _
from bot.service.core.actor import NoticeMode


def dm_question() -> Screen:
    question = _("I had news of your game, but could not post it in a channel. Do you want notices by DM from now on?")
    agree = Button(_("DM me"), custom_id("prefer", "notices", NoticeMode.DM), ButtonStyle.primary)
    return Screen([question], [[agree, cancel_button()]])
