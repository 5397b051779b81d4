"""A whole game in words and grids, as its player reads it."""

from itertools import groupby
from typing import NamedTuple

from bot.game.aiming import example_volley
from bot.game.coordinates import cell_name
from bot.game.rules import Opponent
from bot.game.states import Ending
from bot.game.view import BoardView, MatchView
from bot.render.shots import tell_shots
from bot.render.words import opponent_name, rules_summary, score

WON, LOST = "You have won!", "You have lost!"
EXITING = "Exiting game – thank you for playing"
TARGET_TITLE, OWN_TITLE = "Opponent's Grid", "Player's grid"


class Section(NamedTuple):
    title: str
    board: BoardView


class Report(NamedTuple):
    news: list[str]
    sections: list[Section]
    notes: list[str]


def player_report(view: MatchView, fire_command: str, rival: str = "Computer") -> Report:
    """`fire_command` is what the player types before a cell."""
    sections = [Section(TARGET_TITLE, view.target)]
    if view.has_fleet:
        sections.append(Section(OWN_TITLE, view.boards[view.seat]))
    if view.status.is_over:
        news = (_recent(view, rival) if view.ending is Ending.SUNK else []) + _verdict(view, rival)
    elif view.recent:
        news = _recent(view, rival)
    else:
        news = [f"{opponent_name(view.opponent).capitalize()}: {rules_summary(view.rules)}."]
    if view.opponent is not Opponent.DUEL and not view.status.is_over and (view.volley_size > 1 or not view.recent):
        what = "Fire at a row, then a column" if view.volley_size == 1 else f"Fire {view.volley_size} shots together"
        news += [f"{what}:", f"`{fire_command}{example_volley(view.target.chart, view.volley_size)}`"]
    return Report(news + aim_lines(view), sections, _fairness(view))


def aim_lines(view: MatchView) -> list[str]:
    if not (aim := view.seats[view.turn].aim):
        return []
    cells = " ".join(cell_name(view.rules, cell) for cell in aim)
    return [f"Aiming at {cells}. Tap {view.volley_size - len(aim)} more to fire."]


def forfeit_lines(view: MatchView, loser: str) -> list[str]:
    """Nothing for a game that was played out."""
    if view.ending is Ending.RESIGNED:
        return [f"{loser} resigned."]
    return [f"{loser} ran out of time."] if view.ending is Ending.TIMED_OUT else []


def _fairness(view: MatchView) -> list[str]:
    if view.commitment is None:
        return []
    seal = f"SHA-256 of the hidden fleet: `{view.commitment}`"
    return [seal, f"Its salt and layout: `{view.proof}`"] if view.proof else [seal]


def _recent(view: MatchView, rival: str) -> list[str]:
    lines = []
    for seat, shots in groupby(view.recent, lambda shot: shot.seat):
        shooter, whose = ("You", "") if seat == view.seat else (rival, "your ")
        lines += tell_shots(view.rules, shooter, list(shots), whose)
    return lines


def _verdict(view: MatchView, rival: str) -> list[str]:
    if view.ending is Ending.RESIGNED and view.winner != view.seat:
        lines = [EXITING, "It counts as nothing." if view.winner is None else "It counts as a loss."]
    elif view.winner is None:
        lines = ["This game ended without a result."]
    else:
        loser = rival if view.winner == view.seat else "You"
        lines = [*forfeit_lines(view, loser), WON if view.winner == view.seat else LOST]
    return [*lines, score(view.target.chart) + (", with hints." if view.seats[view.seat].hinted else ".")]
