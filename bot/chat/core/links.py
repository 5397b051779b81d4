"""Links to the site that a player hands on to others."""

from bot.chat.core.context import Call, Feature
from bot.chat.core.screen import Button, Screen, custom_id
from bot.game.errors import Refusal
from bot.i18n.messages import Message, _
from bot.service.service import Service


def require_site(service: Service) -> str:
    """Its address, which ends with a slash."""
    if service.sign_in.web_url is None:
        raise Refusal(
            Message("This bot has no site. Its host can turn one on with `WEB_URL`, as `docs/web-hosting.md` shows.")
        )
    return service.sign_in.web_url


def link_to(service: Service, path: str) -> str:
    return require_site(service) + path


def invite_button(game_id: int) -> Button:
    return Button(_("Invite by link"), custom_id("invite", game_id))


async def press_invite(call: Call, game_id: str) -> Screen:
    address = link_to(call.service, "invite/")
    secret = await call.service.invitations.create(call.actor, int(game_id))
    return Screen(
        [_("Send this link to a friend. They need no account, and they will see your name."), f"<{address}{secret}>"]
    )


async def press_link(call: Call, game_id: str) -> Screen:
    address = link_to(call.service, f"review/{game_id}/")
    seat = await call.service.onlookers.share(call.actor, int(game_id))
    undo = Button(_("Stop sharing"), custom_id("unlink", int(game_id)))
    return Screen([_("Whoever has this link can replay and review the game."), f"<{address}{seat}>"], [[undo]])


async def press_unlink(call: Call, game_id: str) -> Screen:
    await call.service.onlookers.stop_sharing(call.actor, int(game_id))
    return Screen([_("The link no longer opens this game.")], in_place=True)


FEATURE = Feature([], {"invite": press_invite, "link": press_link, "unlink": press_unlink})
