"""One game, as its player may see it."""

from collections.abc import Sequence

from bot.game.match.actions import allowed_actions
from bot.game.match.states import Status, other_seat
from bot.game.match.view import MatchView
from bot.i18n.messages import _
from bot.render.core.titles import game_name
from bot.render.core.words import resigning_costs, rules_summary
from bot.web.core.replies import Json
from bot.web.play.board_responses import rules_json, waters_json
from bot.web.play.news_responses import news_json, result_json


def card_json(view: MatchView, now: int) -> Json:
    """What a list of games shows."""
    on_the_clock = view.deadline is not None and not view.status.is_over
    return {
        "id": str(view.id),
        "title": game_name(view, _rival(view)),
        "summary": rules_summary(view.rules),
        "state": _state(view),
        "yourTurn": view.awaits(view.seat),
        "secondsLeft": max(0, (view.deadline or 0) - now) if on_the_clock else None,
        "rules": rules_json(view.rules),
        "target": waters_json(view.target),
    }


def game_json(view: MatchView, now: int, closing_lines: Sequence[str] = ()) -> Json:
    """`closing_lines` follow the verdict of a game that is over."""
    your_turn = view.status is Status.LIVE and view.awaits(view.seat)
    return card_json(view, now) | {
        "version": view.version,
        "stamp": view.stamp,
        "status": view.status.value,
        "yourTurn": your_turn,
        "volley": view.volley_size if your_turn else 1,
        "own": waters_json(view.boards[view.seat]) if view.has_fleet else None,
        "news": news_json(view, _rival(view)),
        "result": result_json(view, _rival(view), closing_lines) if view.status.is_over else None,
        "actions": sorted(allowed_actions(view)),
        "resignWarning": None if view.status.is_over else resigning_costs(view),
        "commitment": view.commitment,
        "proof": view.proof,
    }


def _rival(view: MatchView) -> str:
    """Isolated, so that a name written from right to left does not reorder the words around it."""
    if not view.kind.two_players:
        return _("Computer")
    name = view.seats[other_seat(view.seat)].name
    printable = "".join(character for character in name if character.isprintable() or character == "\u200d")
    return f"\u2068{printable or _('Anonymous')}\u2069"


def _state(view: MatchView) -> str:
    if view.status.is_over:
        return ""
    if not view.awaits(view.seat):
        is_open = view.seats[other_seat(view.seat)].is_open
        return _("Waiting for an opponent") if is_open else _("Waiting for {player}", player=_rival(view))
    if view.status is Status.CHALLENGE:
        return _("{player} challenges you", player=_rival(view))
    return _("Place your fleet") if view.status is Status.PLACING else _("Your turn")
