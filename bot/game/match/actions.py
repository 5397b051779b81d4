"""What a player can do next. Front ends only draw these, and the service decides again when one is chosen."""

from enum import StrEnum

from bot.game.match.states import Status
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


def allowed_actions(view: MatchView) -> set[Action]:
    kind, status, is_awaited = view.kind, view.status, view.awaits(view.seat)
    is_finished = status is Status.FINISHED
    has_rival = all(seat.person for seat in view.seats)
    allowed = {
        Action.ACCEPT: status is Status.CHALLENGE and is_awaited,
        Action.PLACE: view.can_place and status is not Status.CHALLENGE,
        Action.READY: status is Status.PLACING and is_awaited,
        Action.HINT: status is Status.LIVE and kind.hints,
        Action.RESIGN: status in (Status.PLACING, Status.LIVE),
        Action.AGAIN: kind.repeatable and (is_finished and has_rival if kind.two_players else status.is_over),
        Action.REVIEW: is_finished and bool(view.target.chart.fired),
        Action.REPLAY: is_finished and bool(view.recent),
        Action.SHARE: is_finished and bool(view.recent),
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}
