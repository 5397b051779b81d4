"""The way from Discord to the web board."""

from urllib.parse import urlsplit

from discord import ButtonStyle, app_commands

from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Button, Screen, custom_id, say
from bot.i18n.formats import duration
from bot.i18n.messages import _
from bot.service.accounts.sign_in import LINK_LIFE_S


def web_button(game_id: int) -> Button:
    """It holds no link, since a link expires and a board does not."""
    # Translators: a button that leads to the web board. Keep it short.
    return Button(_("Web"), custom_id("web", game_id))


def link_screen(link: str) -> Screen:
    lines = [
        _("Play the same games in your browser, with one tap a shot."),
        _("This link signs you in, so keep it to yourself. It works once, within {time}.", time=duration(LINK_LIFE_S)),
    ]
    if "." not in (urlsplit(link).hostname or ""):  # Discord refuses a button that leads to the likes of localhost.
        return Screen([*lines, f"<{link}>"])
    return Screen(lines, [[Button(_("Open the web board"), link, ButtonStyle.link)]])


def no_web_board_screen() -> Screen:
    return say(_("This bot has no web board. Its host can turn one on by setting `WEB_URL`, as `docs/web.md` shows."))


@app_commands.command(description="Get a private link to the web board: one tap a shot, and the same games")
@answers
async def web(call: Call) -> Screen:
    view = await call.service.games.likeliest_here(call.actor)
    return await _link(call, view.id if view else None)


async def press_web(call: Call, game_id: str) -> Screen:
    snapshot = await call.service.games.read(call.actor, int(game_id))
    return await _link(call, snapshot.view.id)


async def _link(call: Call, game_id: int | None) -> Screen:
    sign_in = call.service.sign_in
    if sign_in.web_url is None:
        return no_web_board_screen()
    return link_screen(await sign_in.new_link(call.actor, game_id))


FEATURE = Feature([web], {"web": press_web})
