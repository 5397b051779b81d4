"""A whole game as its player reads it: news, grids and notes, for each front end to style."""

from itertools import groupby
from typing import NamedTuple

from bot.game.board.aiming import example_volley
from bot.game.board.rules import Opponent
from bot.game.match.kinds import RACE
from bot.game.match.states import Ending, Outcome
from bot.game.match.view import BoardView, MatchView
from bot.game.parsing.coordinates import cell_in_words, cell_name
from bot.i18n.messages import Message, _, ngettext, translate
from bot.render.core.news import News, NewsKind
from bot.render.core.titles import shooter_names
from bot.render.core.words import CellNamer, opponent_title, rules_summary, score_line
from bot.render.play.shots import shot_news
from bot.render.standings.practice import practice_notes

EXPERT_REMEMBERS = Message("The expert remembers your past fleets, and looks first where they were.")


class Section(NamedTuple):
    title: str
    board: BoardView


class Report(NamedTuple):
    news: list[News]
    sections: list[Section]  # The grid to fire at comes first.
    notes: list[str]


def target_title() -> str:
    return _("Opponent's Grid")


def own_title() -> str:
    return _("Player's grid")


def farewell() -> News:
    return News(_("Exiting game – thank you for playing"))


def player_report(view: MatchView, fire_command: str, *, name_cell: CellNamer = cell_in_words) -> Report:
    """For a player who types. `fire_command` is what they type before a cell."""
    news = latest_news(view, _("Computer"), name_cell=name_cell)
    if not news:
        news = [News(_("{game}: {rules}.", game=opponent_title(view.opponent), rules=rules_summary(view.rules)))]
    if not view.kind.two_players and not view.status.is_over and (view.volley_size > 1 or not view.recent):
        news += _how_to_type(view, fire_command)
    return Report(news + aim_lines(view), player_sections(view), [*own_notes(view), *fairness_notes(view)])


def player_sections(view: MatchView) -> list[Section]:
    sections = [Section(target_title(), view.target)]
    if view.has_fleet:
        sections.append(Section(own_title(), view.boards[view.seat]))
    return sections


def latest_news(view: MatchView, rival: str, *, name_cell: CellNamer, brief: bool = False) -> list[News]:
    """The last shots, and the verdict if there is one. `rival` is the name of whoever fires back."""
    news = []
    if view.ending in (None, Ending.SUNK):
        for seat, shots in groupby(view.recent, lambda shot: shot.seat):
            incoming = seat != view.seat
            shooter = shooter_names(view, [rival, rival])[seat] if incoming else None
            news += shot_news(view.rules, list(shots), shooter, incoming=incoming, name_cell=name_cell, brief=brief)
    if view.status.is_over:
        news += [*_verdict(view, rival), News(score_line(view))]
    return news


def aim_lines(view: MatchView) -> list[News]:
    if not (aim := view.seats[view.turn].aim):
        return []
    line = ngettext(
        "Aiming at {cells}. Tap {count} more to fire.",
        "Aiming at {cells}. Tap {count} more to fire.",
        view.volley_size - len(aim),
        cells=" ".join(cell_name(view.rules, cell) for cell in aim),
    )
    return [News(line, NewsKind.PROMPT)]


def forfeit_lines(view: MatchView, loser: str) -> list[News]:
    """Nothing for a game that was played out."""
    if view.ending is Ending.RESIGNED:
        return [News(_("{player} resigned.", player=loser))]
    if view.ending is Ending.TIMED_OUT:
        return [News(_("{player} ran out of time.", player=loser))]
    return []


def own_notes(view: MatchView) -> list[str]:
    return [*practice_notes(view), *memory_notes(view)]


def memory_notes(view: MatchView) -> list[str]:
    """Or a reused fleet that falls in 17 shots would look like cheating."""
    hunt = view.boards[view.seat].chart
    was_found_at_once = hunt.misses.bit_count() < hunt.struck.bit_count() // 2
    if view.opponent is Opponent.EXPERT and view.ending is Ending.SUNK and view.winner != view.seat:
        return [translate(EXPERT_REMEMBERS)] if was_found_at_once else []
    return []


def fairness_notes(view: MatchView) -> list[str]:
    notes = []
    if view.commitment:
        notes.append(_("SHA-256 of the hidden fleet: `{hash}`", hash=view.commitment))
    if view.proof:
        notes.append(_("Its salt and layout: `{proof}`", proof=view.proof))
    return notes


def _how_to_type(view: MatchView, fire_command: str) -> list[News]:
    if view.volley_size == 1:
        what = _("Fire at a row, then a column:")
    else:
        what = ngettext("Fire {count} shot together:", "Fire {count} shots together:", view.volley_size)
    example = f"`{fire_command}{example_volley(view.target.chart, view.volley_size)}`"
    return [News(what, NewsKind.PROMPT), News(example, NewsKind.PROMPT)]


def _verdict(view: MatchView, rival: str) -> list[News]:
    if view.outcome is Outcome.WON:
        return [*forfeit_lines(view, rival), News(_("You have won!"), NewsKind.WON)]
    if view.kind is RACE:  # Neither a loss nor nothing: the race's standing says what it counts as.
        return [farewell()] if view.ending is Ending.RESIGNED else []
    if view.rival.walked_away:  # The duel's own line says who left.
        return []
    if view.ending is Ending.RESIGNED:
        return [farewell(), News(_("It counts as nothing.") if view.winner is None else _("It counts as a loss."))]
    if view.winner is None:
        return [News(_("This game ended without a result."))]
    lost = News(_("You have lost!"), NewsKind.LOST)
    return [News(_("You ran out of time.")), lost] if view.ending is Ending.TIMED_OUT else [lost]
