"""What a player can do next. Front ends only draw these, and the service decides again when one is chosen."""

from enum import StrEnum

from bot.game.board.rules import COMPUTERS, Opponent
from bot.game.match.states import Outcome, Status
from bot.game.match.view import MatchView


class Action(StrEnum):
    ACCEPT = "accept"
    PLACE = "place"
    READY = "ready"
    HINT = "hint"
    RESIGN = "resign"
    AGAIN = "again"
    REVIEW = "review"
    REPLAY = "replay"
    SHARE = "share"
    INVITE = "invite"  # By a link.
    STAY_OPEN = "stay_open"  # To the lobby's next comer.
    REPORT = "report"  # Or block.


def allowed_actions(view: MatchView) -> set[Action]:
    kind, status, is_awaited = view.kind, view.status, view.awaits(view.seat)
    is_finished = status is Status.FINISHED
    has_rival = all(seat.person for seat in view.seats)
    allowed = {
        Action.ACCEPT: status is Status.CHALLENGE and is_awaited,
        Action.PLACE: view.can_place and (status is not Status.CHALLENGE or view.at_own_pace),
        Action.READY: status is Status.PLACING and is_awaited,
        Action.HINT: status is Status.LIVE and kind.hints,
        Action.RESIGN: status in (Status.PLACING, Status.LIVE),
        Action.AGAIN: kind.repeatable and (is_finished and has_rival if kind.two_players else status.is_over),
        Action.REVIEW: is_finished and bool(view.target.chart.fired),
        Action.REPLAY: is_finished and bool(view.recent),
        Action.SHARE: is_finished and bool(view.recent),
        Action.INVITE: status is Status.CHALLENGE and not is_awaited,
        Action.STAY_OPEN: view.from_lobby and (status.is_over or (view.at_own_pace and not is_awaited)),
        Action.REPORT: view.from_lobby and has_rival,
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}


def harder_opponent(view: MatchView) -> Opponent | None:
    """For somebody who has just beaten a level."""
    if view.outcome is not Outcome.WON or view.opponent not in COMPUTERS[:-1]:
        return None
    return COMPUTERS[COMPUTERS.index(view.opponent) + 1]
