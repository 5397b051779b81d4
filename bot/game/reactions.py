"""The few fixed things that the players of a duel or a party can say to each other, and how often."""

from enum import StrEnum

from bot.game.errors import NotNow
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.view import MatchView
from bot.game.party.view import PartyAction, PartyView, own_actions
from bot.i18n.messages import Message

BETWEEN_REACTIONS_S = 5
MOST_REACTIONS = 20  # For each player in one game.


class Reaction(StrEnum):
    GOOD_LUCK = "good_luck"
    NICE_SHOT = "nice_shot"
    OOPS = "oops"
    GOOD_GAME = "good_game"
    THANKS = "thanks"


def can_react(view: MatchView | PartyView) -> bool:
    """For a player's own view. Whoever can react also hears the others."""
    if isinstance(view, PartyView):
        return PartyAction.REACT in own_actions(view)
    return Action.REACT in allowed_actions(view)


def check_rate(earlier: list[int], now: int) -> None:
    """`earlier` is when the player has reacted in this game."""
    if len(earlier) >= MOST_REACTIONS:
        raise NotNow(Message("You have said as much as one game allows."))
    if earlier and now < max(earlier) + BETWEEN_REACTIONS_S:
        raise NotNow(Message("Wait a few seconds before you say something else."))
