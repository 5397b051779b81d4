"""The way from Discord to the web board."""

from discord import ButtonStyle

from bot.chat.screen import Button, Screen, custom_id, say
from bot.i18n import _
from bot.i18n.formats import duration
from bot.service.sign_in import LINK_LIFE_S


def web_button(game_id: int) -> Button:
    """It holds no link, since a link expires and a board does not."""
    # Translators: a button that leads to the web board. Keep it short.
    return Button(_("Web"), custom_id("web", game_id))


def link_screen(link: str) -> Screen:
    lines = [
        _("Play the same games in your browser, with one tap a shot."),
        _("This link signs you in, so keep it to yourself. It works once, within {time}.", time=duration(LINK_LIFE_S)),
    ]
    return Screen(lines, [[Button(_("Open the web board"), link, ButtonStyle.link)]])


def no_web_board_screen() -> Screen:
    return say(_("This bot has no web board. Its host can turn one on by setting `WEB_URL`, as `docs/web.md` shows."))
