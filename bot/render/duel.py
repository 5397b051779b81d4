"""A duel as the channel reads it. Works from a view for spectators, so it has no ship to give away."""

from collections.abc import Sequence

from bot.game.states import Ending, Status
from bot.game.view import MatchView
from bot.render.report import EXITING, LOST, WON, Report, Section, forfeit_lines
from bot.render.shots import tell_shots
from bot.render.words import duration, rules_summary, score


def duel_report(view: MatchView, names: Sequence[str]) -> Report:
    if view.status in (Status.CHALLENGE, Status.PLACING) or (view.status is Status.VOID and not view.recent):
        return Report(_before_the_battle(view, names), [], [])
    news = []
    if view.recent and view.ending in (None, Ending.SUNK):
        news = tell_shots(view.rules, names[view.recent[0].seat], view.recent)
    elif not view.ending:
        news = [f"{names[0]} against {names[1]}: {_terms(view)}", f"The coin says that {names[view.turn]} starts."]
    sections = [Section(f"{name}'s grid", board) for name, board in zip(names, view.boards, strict=True)]
    return Report(news + (_verdict(view, names) if view.ending else []), sections, [])


def _terms(view: MatchView) -> str:
    return f"{rules_summary(view.rules)}, {duration(view.turn_s or 0)} per turn."


def _before_the_battle(view: MatchView, names: Sequence[str]) -> list[str]:
    if view.status is Status.VOID:
        return _verdict(view, names)
    if view.status is Status.CHALLENGE:
        rival = names[1] if view.seats[1].player_id else "anyone"
        return [f"{names[0]} challenges {rival} to a duel: {_terms(view)}"]
    return [
        f"{names[0]} against {names[1]}: {_terms(view)}",
        *(
            f"{name}: {'ready' if seat.ready else 'placing ships'}"
            for name, seat in zip(names, view.seats, strict=True)
        ),
    ]


def _verdict(view: MatchView, names: Sequence[str]) -> list[str]:
    if view.winner is None:
        return {
            Ending.DECLINED: [f"{names[1]} declined the challenge from {names[0]}."],
            Ending.WITHDRAWN: [f"{names[0]} withdrew the challenge."],
            Ending.RESIGNED: [EXITING, "A player left before firing, so the duel has no result."],
            Ending.BY_ADMIN: ["An admin ended this duel. It has no result."],
        }.get(view.ending or Ending.EXPIRED, [f"The duel that {names[0]} asked for expired. It has no result."])
    winner, loser = view.winner, 1 - view.winner
    return [
        *([EXITING] if view.ending is Ending.RESIGNED else []),
        *forfeit_lines(view, names[loser]),
        f"{names[winner]}: {WON} {score(view.boards[loser].chart)}.",
        f"{names[loser]}: {LOST} {score(view.boards[winner].chart)}.",
    ]
