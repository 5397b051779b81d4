"""The way from Discord to the site."""

from urllib.parse import urlsplit

from discord import ButtonStyle, app_commands

from bot.chat.core.context import Call, Feature
from bot.chat.core.links import require_site
from bot.chat.core.responding import answers
from bot.chat.core.screen import Button, Screen, custom_id
from bot.i18n.formats import duration
from bot.i18n.messages import _
from bot.service.accounts.sign_in import LINK_LIFE_S


def web_button(game_id: int) -> Button:
    """It holds no link, since a link expires and a board does not."""
    # Translators: a button that leads to the site. Keep it short.
    return Button(_("Web"), custom_id("web", game_id))


def link_screen(link: str) -> Screen:
    lines = [
        _("Play the same games in your browser, with one tap a shot."),
        _("This link signs you in, so keep it to yourself. It works once, within {time}.", time=duration(LINK_LIFE_S)),
    ]
    if "." not in (urlsplit(link).hostname or ""):  # Discord refuses a button that leads to the likes of localhost.
        return Screen([*lines, f"<{link}>"])
    return Screen(lines, [[Button(_("Open the site"), link, ButtonStyle.link)]])


@app_commands.command(description="Get a private link to the site: one tap a shot, and the same games")
@answers
async def web(call: Call) -> Screen:
    view = await call.service.games.likeliest_here(call.actor)
    return await _link(call, view.id if view else None)


async def press_web(call: Call, game_id: str) -> Screen:
    snapshot = await call.service.games.read(call.actor, int(game_id))
    return await _link(call, snapshot.view.id)


async def _link(call: Call, game_id: int | None) -> Screen:
    require_site(call.service)
    return link_screen(await call.service.sign_in.new_link(call.actor, game_id))


FEATURE = Feature([web], {"web": press_web})
