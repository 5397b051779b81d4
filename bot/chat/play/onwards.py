"""Where a last screen leads."""

from discord import ButtonStyle

from bot.chat.core.screen import Button, Row, custom_id
from bot.chat.play.questions import start_button
from bot.chat.play.set_up import SetUp
from bot.game.match.actions import Action, allowed_actions, harder_opponent
from bot.game.match.kinds import DAILY
from bot.game.match.states import Status
from bot.game.match.view import MatchView
from bot.i18n.messages import _
from bot.render.core.words import opponent_name


def find_button(label: str = "", style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label or _("Find an opponent"), custom_id("find"), style)


def hub_button() -> Button:
    # Translators: a button that opens the screen of /play.
    return Button(_("More to play"), custom_id("play"))


def onward_rows(view: MatchView, *, has_site: bool) -> list[Row]:
    buttons = []
    if harder := harder_opponent(view):
        label = _("Try the {opponent}", opponent=opponent_name(harder))
        buttons.append(start_button(label, SetUp(view.rules, harder, view.public), ButtonStyle.secondary))
    if not view.kind.two_players:
        buttons.append(find_button())
    if view.kind is not DAILY:
        buttons.append(Button(_("Daily board"), custom_id("daily")))
    if has_site and Action.SHARE in allowed_actions(view):
        # Translators: a button that gives a link to a finished game.
        buttons.append(Button(_("Link"), custom_id("link", view.id)))
    return [[*buttons, hub_button()]] if view.tournament_id is None else []


def lobby_rows(view: MatchView) -> list[Row]:
    allowed, buttons = allowed_actions(view), []
    if Action.STAY_OPEN in allowed:
        buttons.append(Button(_("Stay open to the next player"), custom_id("stay-open"), ButtonStyle.success))
        buttons.append(find_button(_("Find another")))
    if Action.REPORT in allowed and not (view.status is Status.LIVE and view.awaits(view.seat)):
        buttons.append(Button(_("Block or report"), custom_id("report", view.id)))
    return [buttons] if buttons else []
