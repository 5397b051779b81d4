"""Each picture in words, with the most useful facts first, since the last may not fit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.ai.advice import Advice, Review, ReviewedShot
from bot.game.chart import Chart
from bot.game.coordinates import cell_name
from bot.game.grid import cells_of, first_cell
from bot.game.rules import Rules
from bot.game.view import History, MatchView
from bot.render.report import Section
from bot.render.words import count, guesses, score

MAX_ALT_TEXT = 1024
_RUNNERS_UP = 8


class _Listing(NamedTuple):
    lead: str
    entries: Sequence[str]


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < chance <= 0.005:
        return "<1%"
    return "99%" if 0.99 < chance < 1 - 1e-6 else f"{chance:.0%}"


def signed(luck: float) -> str:
    return f"{luck:+.1f}" if round(luck, 1) else "0.0"


def outcome(view: MatchView) -> str:
    if view.winner is None:
        return "No result"
    fired = guesses(view.target.chart.fired.bit_count())
    return f"Won in {fired}" if view.winner == view.seat else f"Lost after {fired}"


def describe_boards(sections: Sequence[Section]) -> str:
    room = MAX_ALT_TEXT // len(sections) - 1
    return " ".join(_describe_board(section, room) for section in sections)


def describe_advice(chart: Chart, advice: Advice) -> str:
    def with_chances(cells: Iterable[int]) -> list[str]:
        return [f"{cell_name(chart.rules, cell)} {percent(advice.chances[cell])}" for cell in cells]

    others = [cell for cell in cells_of(chart.untried) if advice.chances[cell] and cell not in advice.cells]
    others.sort(key=lambda cell: -advice.chances[cell])
    listings = [_Listing("Fire at", with_chances(advice.cells)), _Listing("Next", with_chances(others[:_RUNNERS_UP]))]
    return _fitted("Heat map of each cell's chance of a hit.", listings, MAX_ALT_TEXT)


def describe_review(review: Review) -> str:
    hits, expected = sum(shot.hit for shot in review.shots), sum(shot.chance for shot in review.shots)
    opening = (
        f"Chart of luck and skill over {count(len(review.shots), 'shot')}. Skill {review.skill:.0f} of 100. "
        f"Luck {signed(review.luck)}: {count(hits, 'hit')} against {expected:.1f} expected."
    )
    costliest = [describe_cost(shot).lower() for shot in review.costliest]
    return _fitted(opening, [_Listing("Costliest", costliest)], MAX_ALT_TEXT)


def describe_cost(shot: ReviewedShot) -> str:
    return f"Shot {shot.number} had {percent(shot.chance)} when the best had {percent(shot.best_chance)}"


def describe_replay(history: History) -> str:
    view = history.view
    sinkings: tuple[list[str], list[str]] = ([], [])
    for seat in (0, 1):
        shots = (shot for volley in history.volleys for shot in volley if shot.seat == seat)
        for number, shot in enumerate(shots, 1):
            if shot.ship is not None and shot.sank:
                sinkings[seat].append(f"{view.rules.fleet.names[shot.ship]} with shot {number}")
    opening = f"Animated replay on {_dimensions(view.rules)}. {outcome(view)}. The player: {score(view.target.chart)}."
    text = _fitted(opening, [_Listing("The player sank", sinkings[view.seat])], MAX_ALT_TEXT * 3 // 5)
    return _fitted(text, [_Listing("The opponent sank", sinkings[1 - view.seat])], MAX_ALT_TEXT)


def _describe_board(section: Section, room: int) -> str:
    board, chart, rules = section.board, section.board.chart, section.board.chart.rules
    names = rules.fleet.names

    def named(mask: int) -> list[str]:
        return [cell_name(rules, cell) for cell in cells_of(mask)]

    latest = [f"{name} hit" for name in named(board.latest & chart.struck)]
    latest += [f"{name} miss" for name in named(board.latest & ~chart.struck)]
    damaged = [f"{names[ship]} at {' '.join(named(chart.hits[ship]))}" for ship in chart.afloat if chart.hits[ship]]
    sunk = [f"{names[ship]} {_span(rules, hits)}" for ship, hits in enumerate(chart.hits) if chart.is_sunk(ship)]
    afloat = [f"{names[ship]} {_span(rules, board.ships[ship])}" for ship in chart.afloat if board.ships]
    listings = [
        _Listing("Latest", latest),
        _Listing("Hit", damaged),
        _Listing("Afloat", afloat),
        _Listing("Sunk", sunk),
        _Listing("Misses", named(chart.misses)),
    ]
    opening = f"{section.title}, {_dimensions(rules)}: {len(chart.afloat)} of {count(len(names), 'ship')} afloat."
    return _fitted(opening, listings, room)


def _dimensions(rules: Rules) -> str:
    return f"{count(rules.grid.rows, 'row')} by {count(rules.grid.cols, 'column')}"


def _span(rules: Rules, ship: int) -> str:
    first, last = cell_name(rules, first_cell(ship)), cell_name(rules, ship.bit_length() - 1)
    return first if first == last else f"{first} to {last}"


def _fitted(opening: str, listings: Iterable[_Listing], room: int) -> str:
    """A list that is cut short says how much is left out."""
    text = opening[:room]
    for lead, entries in listings:
        sentence = ""
        for kept in range(1, len(entries) + 1):
            rest = f" and {len(entries) - kept} more" if kept < len(entries) else ""
            longer = f" {lead}: {', '.join(entries[:kept])}{rest}."
            if len(text) + len(longer) <= room:
                sentence = longer
            elif len(text) + len(longer) - len(rest) > room:
                break
        text += sentence
    return text
