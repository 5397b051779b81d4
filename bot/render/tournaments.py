"""A bracket in words, and its division into parts that fit a phone. A part is named by its last pairing."""

from collections.abc import Callable

from bot.game.tournaments.knockout import FINAL, Bracket, Seed, players_in_round
from bot.i18n.messages import _

PLAYERS_IN_A_PART = 16
ROUNDS_IN_A_PART = 4


def parts_of(bracket: Bracket) -> list[int]:
    """The early rounds, sixteen players at a time, and then the last sixteen."""
    early = bracket.size // PLAYERS_IN_A_PART
    return [*range(early, 2 * early), FINAL] if early > 1 else [FINAL]


def part_holding(bracket: Bracket, number: int) -> int:
    if players_in_round(number) <= PLAYERS_IN_A_PART:
        return FINAL
    return next(part for part in parts_of(bracket) if any(number in each for each in rounds_of(bracket, part)))


def rounds_of(bracket: Bracket, part: int) -> list[range]:
    """The pairings of each of its rounds, the earliest first."""
    rounds = (range(part << back, (part + 1) << back) for back in reversed(range(ROUNDS_IN_A_PART)))
    return [numbers for numbers in rounds if numbers.start < bracket.size]


def part_name(bracket: Bracket, part: int) -> str:
    if part == FINAL:
        # Translators: the last four rounds of a knockout.
        return _("Last 16")
    # Translators: one part of a large knockout's bracket.
    return _("Section {number}", number=parts_of(bracket).index(part) + 1)


def round_name(number: int) -> str:
    match players_in_round(number):
        case 2:
            return _("Final")
        case 4:
            return _("Semi-final")
        case 8:
            return _("Quarter-final")
        case players:
            return _("Round of {players}", players=players)


def series_score(bracket: Bracket, number: int) -> str:
    return "{}–{}".format(*bracket.series[number].wins)


def pairing_line(bracket: Bracket, number: int, name_of: Callable[[Seed], str]) -> str:
    """For a pairing that has both its players."""
    series, (upper, lower) = bracket.series[number], bracket.rivals(number)
    if series.winner is None:
        line = _("{first} against {second}", first=name_of(upper), second=name_of(lower))
        return f"{line} ({series_score(bracket, number)})" if any(series.wins) else line
    winner, loser = name_of(series.winner), name_of(lower if series.winner == upper else upper)
    if bracket.is_walkover(number):
        return _("{winner} beat {loser} by walkover", winner=winner, loser=loser)
    line = _("{winner} beat {loser}", winner=winner, loser=loser)
    return f"{line} ({max(series.wins)}–{min(series.wins)})" if bracket.best_of > 1 else line
