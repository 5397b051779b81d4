"""The feats that earn an achievement. Only games under the standard rules count, and only without hints."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.game.board.rules import COMPUTERS, STANDARD, Opponent
from bot.game.match.kinds import kind_of
from bot.game.standings.ranked import is_too_lucky
from bot.game.training.puzzles import Solver

PUZZLES_SOLVED, PUZZLES_IN_A_ROW = 25, 10


class Achievement(StrEnum):
    """In the order in which they are suggested. The values are stored."""

    FIRST_WIN = "first_win"
    BEAT_EASY = "beat_easy"
    BEAT_NORMAL = "beat_normal"
    BEAT_HARD = "beat_hard"
    DUEL_WON = "duel_won"
    PUZZLER = "puzzler"
    UNDER_PAR = "under_par"
    BEAT_EXPERT = "beat_expert"
    SHARPSHOOTER = "sharpshooter"
    DAILY_WEEK = "daily_week"
    NO_SHIP_LOST = "no_ship_lost"
    PUZZLE_STREAK = "puzzle_streak"
    CLOSE_CALL = "close_call"
    TITLE = "title"
    DEADEYE = "deadeye"
    DAILY_MONTH = "daily_month"


MOST_GUESSES = {Achievement.SHARPSHOOTER: 40, Achievement.DEADEYE: 30}
DAYS_IN_A_ROW = {Achievement.DAILY_WEEK: 7, Achievement.DAILY_MONTH: 30}
_FOR_BEATING = {
    Opponent.EASY: Achievement.BEAT_EASY,
    Opponent.NORMAL: Achievement.BEAT_NORMAL,
    Opponent.HARD: Achievement.BEAT_HARD,
    Opponent.EXPERT: Achievement.BEAT_EXPERT,
    Opponent.DUEL: Achievement.DUEL_WON,
}


class Win(NamedTuple):
    """A standard game in which the player sank the whole fleet."""

    opponent: Opponent
    hinted: bool
    guesses: int
    hits_taken: int
    ships_lost: int
    day: int | None = None
    par: int | None = None


def earned_by_win(win: Win, streak: int = 0) -> Iterator[Achievement]:
    """`streak` is of dailies, ending with this one."""
    if win.hinted or (win.day is not None and is_too_lucky(win.guesses)):
        return
    kind = kind_of(win.opponent)
    yield Achievement.FIRST_WIN
    if win.opponent in _FOR_BEATING:
        yield _FOR_BEATING[win.opponent]
    for achievement, guesses in MOST_GUESSES.items():
        if kind.sets_records and win.guesses <= guesses:
            yield achievement
    if win.ships_lost == 0 and (kind.two_players or win.opponent in COMPUTERS):
        yield Achievement.NO_SHIP_LOST
    if win.hits_taken == STANDARD.fleet.cells - 1:
        yield Achievement.CLOSE_CALL
    if win.par is not None and win.guesses < win.par:
        yield Achievement.UNDER_PAR
    for achievement, days in DAYS_IN_A_ROW.items():
        if streak >= days:
            yield achievement


def earned_by_solving(solver: Solver) -> Iterator[Achievement]:
    if solver.solved >= PUZZLES_SOLVED:
        yield Achievement.PUZZLER
    if solver.streak >= PUZZLES_IN_A_ROW:
        yield Achievement.PUZZLE_STREAK
