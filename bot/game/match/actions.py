"""What a player can do next. Front ends only draw these, and the service decides again when one is chosen."""

from enum import StrEnum

from bot.game.board.rules import COMPUTERS, Opponent, Turns
from bot.game.match.kinds import BOT_DUEL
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
    FIND_ANOTHER = "find_another"
    AT_OWN_PACE = "at_own_pace"  # In place of a live duel that somebody missed.
    REPORT = "report"  # Or block.
    REACT = "react"


def allowed_actions(view: MatchView) -> set[Action]:
    kind, status, is_awaited = view.kind, view.status, view.awaits(view.seat)
    has_rival = all(seat.person for seat in view.seats)
    has_history = status.is_over and view.has_shots
    can_repeat = status is Status.FINISHED and has_rival if kind.two_players else status.is_over
    if kind is BOT_DUEL:
        can_repeat = status.is_over and view.rival.shooter is not None
    allowed = {
        Action.ACCEPT: status is Status.CHALLENGE and is_awaited,
        Action.PLACE: view.can_place and (status is not Status.CHALLENGE or view.at_own_pace),
        Action.READY: (status is Status.PLACING and is_awaited) or view.seat in view.still_placing,
        Action.HINT: status is Status.LIVE and kind.hints,
        Action.RESIGN: status in (Status.PLACING, Status.LIVE),
        Action.AGAIN: kind.offers_another and can_repeat,
        Action.AT_OWN_PACE: kind.repeatable and has_rival and view.was_missed and view.rules.turns is not Turns.SALVO,
        Action.REVIEW: has_history and bool(view.target.chart.fired),
        Action.REPLAY: has_history,
        Action.SHARE: has_history,
        Action.INVITE: status is Status.CHALLENGE and not is_awaited and not view.from_lobby,
        Action.FIND_ANOTHER: view.from_lobby and status.is_over,
        Action.REPORT: _can_block(view),
        # Only once both have agreed to play, or a challenge could be used to pester somebody.
        Action.REACT: has_rival and status in (Status.PLACING, Status.LIVE, Status.FINISHED),
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}


def _can_block(view: MatchView) -> bool:
    """A stranger at any time. Anybody else before and after a game that the player has agreed to."""
    rival = view.rival.shooter
    if rival is None or rival.id == view.seats[view.seat].player_id:
        return False
    if view.kind is BOT_DUEL and not rival.is_stranger:  # It is the player's own.
        return False
    is_challenged = view.status is Status.CHALLENGE and view.awaits(view.seat)
    return view.from_lobby or view.status.is_over or is_challenged


def harder_opponent(view: MatchView) -> Opponent | None:
    """For somebody who has just beaten a level."""
    if view.outcome is not Outcome.WON or view.opponent not in COMPUTERS[:-1] or view.from_lobby:
        return None
    return COMPUTERS[COMPUTERS.index(view.opponent) + 1]
