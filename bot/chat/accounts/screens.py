"""A player's settings, and the question before their data is deleted."""

from discord import ButtonStyle

from bot.chat.core.screen import Button, Screen, cancel_button, custom_id
from bot.i18n.formats import language_name
from bot.i18n.messages import Message, _, translate
from bot.render.lobby import name_line, unblock_label
from bot.render.privacy import FORGET_QUESTION
from bot.service.accounts.account import Preferences
from bot.service.core.actor import NoticeMode, Style

_STYLES = {
    Style.TEXT: Message("Your style is **text**, for boards, hints and reviews."),
    Style.EMOJI: Message("Your style is **emoji**, for boards that fit."),
    Style.PICTURE: Message("Your style is **picture**, for boards, hints and reviews."),
}
_STYLE_LABELS = {Style.TEXT: Message("Text"), Style.EMOJI: Message("Emoji"), Style.PICTURE: Message("Picture")}
_NOTICES = {
    NoticeMode.MENTION: Message("When a duel waits for you, I **mention** you in its channel."),
    NoticeMode.DM: Message("When a duel waits for you, I send you a **DM**, or mention you if I cannot."),
    NoticeMode.OFF: Message("Notices are **off**. Duel clocks still run, and `/games` shows them."),
}
_NOTICE_LABELS = {
    NoticeMode.MENTION: Message("Mention me"),
    NoticeMode.DM: Message("DM me"),
    NoticeMode.OFF: Message("No notices"),
}


def settings_screen(chosen: Preferences, blocks: int) -> Screen:
    if chosen.language:
        language = _("Your language is **{language}**.", language=language_name(chosen.language))
    else:
        language = _("Your language follows Discord's. `/settings language` changes it.")
    lines = [
        translate(_STYLES[chosen.style]),
        "-# " + _("Pictures carry a full description for screen readers."),
        translate(_NOTICES[chosen.notices]),
        language,
        name_line(chosen),
    ]
    styles = [_choice(label, "style", style, chosen.style) for style, label in _STYLE_LABELS.items()]
    notices = [_choice(label, "notices", mode, chosen.notices) for mode, label in _NOTICE_LABELS.items()]
    name = "shown" if chosen.shows_name else "alias"
    strangers = [
        _choice(Message("Use an alias"), "name", "alias", name),
        _choice(Message("Show my name"), "name", "shown", name),
    ]
    if blocks:
        strangers.append(Button(unblock_label(blocks), custom_id("prefer", "blocks", "none")))
    export = Button(_("My games as a file"), custom_id("export"))
    return Screen(lines, [styles, notices, strangers, [export]], in_place=True)


def forget_question(player_id: int) -> Screen:
    delete = Button(_("Delete"), custom_id("forget", player_id), ButtonStyle.danger)
    return Screen([translate(FORGET_QUESTION)], [[delete, cancel_button()]])


def _choice(label: Message, setting: str, value: str, chosen: str) -> Button:
    colour = ButtonStyle.success if value == chosen else ButtonStyle.secondary
    return Button(translate(label), custom_id("prefer", setting, value), colour)
