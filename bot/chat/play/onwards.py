"""Where a last screen leads."""

from discord import ButtonStyle

from bot.chat.core.screen import Button, Row, custom_id
from bot.chat.core.set_up import SetUp, start_button
from bot.chat.live.reactions import reactions_button
from bot.game.match.actions import Action, allowed_actions, harder_opponent
from bot.game.match.kinds import BOT_DUEL, DAILY, SHARED_HUNT
from bot.game.match.states import Status
from bot.game.match.view import MatchView
from bot.i18n.messages import _
from bot.render.core.words import opponent_name


def find_button(style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("Find an opponent"), custom_id("find"), style)


def hub_button() -> Button:
    # Translators: a button that opens the screen of /play.
    return Button(_("More to play"), custom_id("play"))


def onward_rows(view: MatchView, *, offers_a_link: bool) -> list[Row]:
    buttons = []
    if harder := harder_opponent(view):
        label = _("Try the {opponent}", opponent=opponent_name(harder))
        buttons.append(start_button(label, SetUp(view.rules, harder, view.public), ButtonStyle.secondary))
    if not view.kind.two_players or view.kind in (SHARED_HUNT, BOT_DUEL):
        buttons.append(find_button())
    if view.kind is not DAILY:
        buttons.append(Button(_("Daily board"), custom_id("daily")))
    if offers_a_link:
        # Translators: a button that gives a link to a finished game.
        buttons.append(Button(_("Link"), custom_id("link", view.id)))
    return [[*buttons, hub_button()]] if view.tournament_id is None else []


def report_rows(view: MatchView) -> list[Row]:
    """Not under the keys of a game under way, where it would take their room."""
    is_firing = view.status is Status.LIVE and view.awaits(view.seat) and view.has_shots
    if Action.REPORT not in allowed_actions(view) or is_firing:
        return []
    return [[Button(_("Block or report"), custom_id("report", view.id))]]


def rival_rows(view: MatchView) -> list[Row]:
    """For a private screen: what the player can do about their rival, on one row."""
    buttons = [button for row in (*reaction_rows(view), *report_rows(view)) for button in row]
    return [buttons] if buttons else []


def reaction_rows(view: MatchView) -> list[Row]:
    return [[reactions_button(view.id)]] if view.status.is_over and Action.REACT in allowed_actions(view) else []
