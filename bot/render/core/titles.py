"""What a game is called, so that it is not mistaken for another in the same channel."""

from bot.game.match.kinds import DAILY, RACE
from bot.game.match.view import MatchView
from bot.i18n.messages import _, pgettext
from bot.render.core.words import opponent_title, rules_summary
from bot.render.daily import puzzle_name


def game_name(view: MatchView, rival: str) -> str:
    """`rival` is the other person's name, in a duel."""
    if view.kind is DAILY:
        return puzzle_name(view)
    if view.kind is RACE:
        return _("Race board")
    if not view.kind.two_players:
        return opponent_title(view.opponent)
    if view.tournament_id is not None:
        return _("Tournament duel with {player}", player=rival)
    return _("Duel with {player}", player=rival)


def game_title(view: MatchView, rival: str) -> str:
    """With its rules, where those vary. It stays the same from the first shot to the last."""
    if view.kind is DAILY:
        return puzzle_name(view)
    return _("{game}: {rules}", game=game_name(view, rival), rules=rules_summary(view.rules))


def product_name() -> str:
    return pgettext("the game, not the ship", "Battleship")
