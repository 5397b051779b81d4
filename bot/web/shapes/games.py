"""One game, as its player may see it."""

from collections.abc import Sequence

from bot.game.coordinates import cell_name
from bot.game.states import Ending, Status, other_seat
from bot.game.view import MatchView
from bot.i18n import _
from bot.render.news import News, NewsKind
from bot.render.report import farewell, latest_news
from bot.render.titles import game_name
from bot.render.words import resigning_costs, rules_summary
from bot.web.replies import Json
from bot.web.shapes.boards import rules_json, waters_json

_SHOTS = (NewsKind.MISS, NewsKind.HIT, NewsKind.SUNK)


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
    news = latest_news(view, _rival(view), name_cell=cell_name, brief=True)
    shots_end = max((index + 1 for index, line in enumerate(news) if line.kind in _SHOTS), default=0)
    shots, verdict = news[:shots_end], news[shots_end:]
    your_turn = view.status is Status.LIVE and view.turn == view.seat
    if your_turn and not shots:
        shots = [News(_("Tap a cell of the opponent's grid to take your first shot."))]
    return card_json(view, now) | {
        "version": view.version,
        "stamp": view.stamp,
        "status": view.status.value,
        "yourTurn": your_turn,
        "volley": view.volley_size if your_turn else 1,
        "own": waters_json(view.boards[view.seat]) if view.has_fleet else None,
        "news": [{"kind": line.kind.name.lower(), "incoming": line.incoming, "text": str(line)} for line in shots],
        "result": _result(view, verdict, closing_lines) if view.status.is_over else None,
        "actions": _actions(view),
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
        is_open = view.seats[other_seat(view.seat)].player_id is None
        return _("Waiting for an opponent") if is_open else _("Waiting for {player}", player=_rival(view))
    if view.status is Status.CHALLENGE:
        return _("{player} challenges you", player=_rival(view))
    return _("Place your fleet") if view.status is Status.PLACING else _("Your turn")


def _result(view: MatchView, verdict: list[News], closing_lines: Sequence[str]) -> Json:
    won = view.winner == view.seat
    if view.winner is None:
        headline = _("This game ended without a result.")
    else:
        headline = _("You have won!") if won else _("You have lost!")
    *reasons, score = (str(line) for line in verdict)
    if view.ending is Ending.RESIGNED and not won:
        reasons = [str(farewell())]
    lines = [*reasons, score] if view.target.chart.fired else reasons
    return {"won": won, "headline": headline, "lines": [line for line in lines if line != headline] + [*closing_lines]}


def _actions(view: MatchView) -> list[str]:
    """Which buttons to show. The service decides again when one is pressed."""
    kind, status, awaited = view.kind, view.status, view.awaits(view.seat)
    finished = status is Status.FINISHED
    offered = {
        "accept": status is Status.CHALLENGE and awaited,
        "place": view.can_place and status is not Status.CHALLENGE,
        "ready": status is Status.PLACING and awaited,
        "hint": status is Status.LIVE and kind.hints,
        "resign": status in (Status.PLACING, Status.LIVE),
        "again": kind.repeatable and (finished if kind.two_players else status.is_over),
        "review": finished and bool(view.target.chart.fired),
    }
    return [action for action, is_offered in offered.items() if is_offered]
