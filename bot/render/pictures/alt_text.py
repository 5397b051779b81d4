"""Each picture in words, with the most useful facts first, since the last may not fit."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from bot.ai.coach.advice import Advice, Review, ReviewedShot
from bot.game.board.chart import Chart
from bot.game.board.fleet import Fleet
from bot.game.board.grid import Cell, Mask, ShipNumber, cells_of, first_cell
from bot.game.board.rules import Rules
from bot.game.board.ship_names import ship_name
from bot.game.match.states import Outcome, SeatNumber, other_seat
from bot.game.match.view import History, MatchView
from bot.game.parsing.coordinates import cell_name
from bot.i18n import formats
from bot.i18n.formats import decimal, listed, percent
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import _, ngettext
from bot.render.core.words import score
from bot.render.play.report import Section

MAX_ALT_TEXT = 1024
_RUNNERS_UP = 8
_Item = TypeVar("_Item")


class _Listing(NamedTuple, Generic[_Item]):
    """Items are put into words one by one, since on a large board few of them fit."""

    sentence: Callable[[str], str]
    items: Sequence[_Item]
    in_words: Callable[[_Item], str]


def signed(luck: float) -> str:
    return formats.signed(luck)


def outcome(view: MatchView) -> str:
    if view.winner is None:
        return _("No result")
    fired = view.target.chart.fired.bit_count()
    if view.outcome is Outcome.WON:
        return ngettext("Won in {count} guess", "Won in {count} guesses", fired)
    return ngettext("Lost after {count} guess", "Lost after {count} guesses", fired)


def describe_boards(sections: Sequence[Section], aim: Mask = 0, selected: Mask = 0) -> str:
    room = MAX_ALT_TEXT // len(sections) - 1
    first, *others = sections
    boards = [_describe_board(first, aim, selected, room), *(_describe_board(s, 0, selected, room) for s in others)]
    return " ".join(boards)


def describe_advice(chart: Chart, advice: Advice) -> str:
    def with_chance(cell: Cell) -> str:
        return f"{cell_name(chart.rules, cell)} {percent(advice.chances[cell])}"

    others = [cell for cell in cells_of(chart.untried) if advice.chances[cell] and cell not in advice.cells]
    others.sort(key=lambda cell: -advice.chances[cell])
    listings = [
        _Listing(lambda cells: _("Fire at: {cells}.", cells=cells), advice.cells, with_chance),
        # Translators: the cells that are next most likely to hold a ship.
        _Listing(lambda cells: _("Next: {cells}.", cells=cells), others[:_RUNNERS_UP], with_chance),
    ]
    return _fitted(_("Heat map of each cell's chance of a hit."), listings, MAX_ALT_TEXT)


def describe_review(review: Review) -> str:
    def cost(shot: ReviewedShot) -> str:
        chance, best = percent(shot.chance), percent(shot.best_chance)
        return _("shot {number} had {chance} when the best had {best}", number=shot.number, chance=chance, best=best)

    subject = ngettext(
        "Chart of luck and skill over {count} shot. Skill {skill} of 100.",
        "Chart of luck and skill over {count} shots. Skill {skill} of 100.",
        len(review.shots),
        skill=decimal(review.skill, places=0) if review.shows_skill else "–",
    )
    luck = ngettext(
        "Luck {luck}: {count} hit against {expected} expected.",
        "Luck {luck}: {count} hits against {expected} expected.",
        sum(shot.hit for shot in review.shots),
        luck=signed(review.luck),
        expected=decimal(sum(shot.chance for shot in review.shots)),
    )
    costliest = _Listing(lambda shots: _("Costliest: {shots}.", shots=shots), review.costliest, cost)
    return _fitted(f"{subject} {luck}", [costliest], MAX_ALT_TEXT)


def describe_cost(shot: ReviewedShot) -> str:
    chance, best = percent(shot.chance), percent(shot.best_chance)
    return _("Shot {number} had {chance} when the best had {best}", number=shot.number, chance=chance, best=best)


def describe_replay(history: History) -> str:
    view = history.view

    def sinkings(seat: SeatNumber) -> list[tuple[int, ShipNumber]]:
        shots = (shot for volley in history.volleys for shot in volley if shot.seat == seat)
        return [(number, shot.ship) for number, shot in enumerate(shots, 1) if shot.ship is not None and shot.sank]

    def in_words(sinking: tuple[int, ShipNumber]) -> str:
        number, ship = sinking
        return _("{ship} with shot {number}", ship=ship_name(view.rules.fleet, ship), number=number)

    opening = _(
        # Translators: such as "Animated replay on 10 rows by 10 columns. Won in 47 guesses. The player: 47 guesses…".
        "Animated replay on {size}. {outcome}. The player: {score}.",
        size=_dimensions(view.rules),
        outcome=outcome(view),
        score=score(view.target.chart),
    )
    own = _Listing(lambda ships: _("The player sank: {ships}.", ships=ships), sinkings(view.seat), in_words)
    other = _Listing(
        lambda ships: _("The opponent sank: {ships}.", ships=ships), sinkings(other_seat(view.seat)), in_words
    )
    return _fitted(_fitted(opening, [own], MAX_ALT_TEXT * 3 // 5), [other], MAX_ALT_TEXT)


def _describe_board(section: Section, aim: Mask, selected: Mask, room: int) -> str:
    board, chart, rules = section.board, section.board.chart, section.board.chart.rules
    name, ship_names = _cell_names(rules).__getitem__, _ship_names(rules.fleet)

    in_sight = board.whole_ships()

    def result(cell: Cell) -> str:
        return _("{cell} hit", cell=name(cell)) if chart.struck >> cell & 1 else _("{cell} miss", cell=name(cell))

    def position(ship: ShipNumber) -> str:
        cells = in_sight[ship]
        first, last, called = name(first_cell(cells)), name(cells.bit_length() - 1), ship_names[ship]
        if first == last:
            return f"{called} {first}"
        # Translators: where a ship lies, such as "Cruiser A1 to A3".
        return _("{ship} {first} to {last}", ship=called, first=first, last=last)

    latest = cells_of(board.latest & chart.struck) + cells_of(board.latest & ~chart.struck)
    chosen = [board.ships.index(selected)] if selected and selected in board.ships else []
    sunk = sorted(set(range(len(rules.fleet))) - set(chart.afloat))
    listings: list[_Listing[Any]] = [
        _Listing(lambda cells: _("Aiming at: {cells}.", cells=cells), cells_of(aim), name),
        _Listing(lambda ships: _("Selected: {ships}.", ships=ships), chosen, position),
        _Listing(lambda shots: _("Latest: {shots}.", shots=shots), latest, result),
        _Listing(lambda ships: _("Hit: {ships}.", ships=ships), _damaged_ships(rules, chart.hits), str),
        _Listing(
            lambda ships: _("Afloat: {ships}.", ships=ships),
            [ship for ship in chart.afloat if ship in in_sight],
            position,
        ),
        _Listing(lambda ships: _("Sunk: {ships}.", ships=ships), sunk, position),
        _Listing(lambda cells: _("Misses: {cells}.", cells=cells), cells_of(chart.misses), name),
    ]
    opening = ngettext(
        "{title}, {size}: {afloat} of {count} ship afloat.",
        "{title}, {size}: {afloat} of {count} ships afloat.",
        len(rules.fleet),
        title=section.title,
        size=_dimensions(rules),
        afloat=len(chart.afloat),
    )
    return _fitted(opening, listings, room)


@cached_per_language(512)  # Most shots miss, and leave these as they were.
def _damaged_ships(rules: Rules, hits: tuple[Mask, ...]) -> list[str]:
    name, ship_names = _cell_names(rules).__getitem__, _ship_names(rules.fleet)
    return [
        _("{ship} at {cells}", ship=ship_names[ship], cells=" ".join(map(name, cells_of(hits[ship]))))
        for ship in Chart(rules, hits).afloat
        if hits[ship]
    ]


@lru_cache(maxsize=16)
def _cell_names(rules: Rules) -> list[str]:
    return [cell_name(rules, cell) for cell in range(rules.grid.size)]


@cached_per_language(32)
def _ship_names(fleet: Fleet) -> list[str]:
    return [ship_name(fleet, ship).translated() for ship in range(len(fleet))]


@cached_per_language(32)
def _dimensions(rules: Rules) -> str:
    rows = ngettext("{count} row", "{count} rows", rules.grid.rows)
    columns = ngettext("{count} column", "{count} columns", rules.grid.cols)
    # Translators: a board's size, such as "10 rows by 10 columns".
    return _("{rows} by {columns}", rows=rows, columns=columns)


def _fitted(opening: str, listings: Iterable[_Listing[_Item]], room: int) -> str:
    text, comma = opening[:room], listed(["", ""])
    for listing in listings:
        if listing.items and (sentence := _as_much_as_fits(listing, comma, room - len(text) - 1)):
            text += " " + sentence
    return text


def _as_much_as_fits(listing: _Listing[_Item], comma: str, room: int) -> str:
    """A list that is cut short says how much is left out."""
    entries, length = [], 0
    for entry in map(listing.in_words, listing.items):
        length += len(entry)
        if length > room:
            break
        entries.append(entry)
        length += len(comma)
    while entries:
        words = comma.join(entries)
        if left_out := len(listing.items) - len(entries):
            words = ngettext("{items} and {count} more", "{items} and {count} more", left_out, items=words)
        if len(sentence := listing.sentence(words)) <= room:
            return sentence
        entries.pop()
    return ""
