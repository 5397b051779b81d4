"""Small phrases that many screens share."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeAlias

from bot.game.board.chart import Chart
from bot.game.board.fleet import NAMED_FLEETS, Fleet, fleet_title
from bot.game.board.grid import Cell, ShipNumber
from bot.game.board.rules import Opponent, Rules, Turns
from bot.game.board.ship_names import ship_name
from bot.game.lobby.duels import resigning_is_abandoning
from bot.game.match.kinds import RACE
from bot.game.match.view import MatchView
from bot.game.parsing import coordinates
from bot.i18n import formats
from bot.i18n.formats import listed
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import Message, _, ngettext, translate

CellNamer: TypeAlias = Callable[[Rules, Cell], str]
_Damage: TypeAlias = tuple[int, ...]  # How many hits each ship has taken.

SHIPS_LISTED_BY_NAME = 10
_TURNS = {Turns.STREAK: Message("a hit earns another shot"), Turns.SALVO: Message("one shot per surviving ship")}
_OPPONENTS = {  # Within a line, and at the start of one.
    Opponent.SOLO: (Message("solo hunt"), Message("Solo hunt")),
    Opponent.EASY: (Message("easy computer"), Message("Easy computer")),
    Opponent.NORMAL: (Message("normal computer"), Message("Normal computer")),
    Opponent.HARD: (Message("hard computer"), Message("Hard computer")),
    Opponent.EXPERT: (Message("expert computer"), Message("Expert computer")),
    Opponent.DUEL: (Message("duel"), Message("Duel")),
    Opponent.DAILY: (Message("daily board"), Message("Daily board")),
}


@cached_per_language(2048)
def cell_in_full(rules: Rules, cell: Cell) -> str:
    """Such as `C7 (row 3, column 7)`."""
    return translate(coordinates.cell_in_full(rules, cell))


def guesses(number: int) -> str:
    return ngettext("{count} guess", "{count} guesses", number)


def accuracy(hits: int, shots: int) -> str:
    return _("{percent} accuracy", percent=formats.percent(hits / shots if shots else 0))


def score(chart: Chart) -> str:
    shots = chart.fired.bit_count()
    return listed([guesses(shots), accuracy(chart.struck.bit_count(), shots)])


def score_line(view: MatchView) -> str:
    if view.seats[view.seat].hinted:
        # Translators: {score} is such as "47 guesses, 36% accuracy".
        return _("{score}, with hints.", score=score(view.target.chart))
    return _("{score}.", score=score(view.target.chart))


def opponent_name(opponent: str) -> str:
    return translate(_OPPONENTS[Opponent(opponent)][0])


@cached_per_language()
def opponent_title(opponent: str) -> str:
    """For the start of a line."""
    return translate(_OPPONENTS[Opponent(opponent)][1])


def fleet_name(fleet: Fleet) -> str:
    if fleet.spec == "four":
        # Translators: the fleet of four ships, among a game's rules.
        return _("fleet of four")
    if fleet.spec in NAMED_FLEETS:
        # Translators: {name} is "classic" or "russian", as translated elsewhere.
        return _("{name} fleet", name=fleet_title(fleet))
    ships = ngettext("{count} ship", "{count} ships", len(fleet))
    if len(set(fleet.lengths)) == 1:
        # Translators: {ships} is such as "3 ships", and {count} is the length of each.
        return ngettext("{ships} of {count} cell", "{ships} of {count} cells", fleet.lengths[0], ships=ships)
    return ships


@cached_per_language(256)
def rules_summary(rules: Rules) -> str:
    parts = [str(rules.grid), fleet_name(rules.fleet)]
    if rules.turns in _TURNS:
        parts.append(translate(_TURNS[rules.turns]))
    if rules.spacing:
        parts.append(_("ships never touch"))
    return listed(parts)


def game_summary(view: MatchView) -> str:
    return listed([opponent_title(view.opponent), rules_summary(view.rules), guesses_so_far(view)])


def guesses_so_far(view: MatchView) -> str:
    return ngettext("{count} guess so far", "{count} guesses so far", view.target.chart.fired.bit_count())


def fleet_state(chart: Chart) -> str:
    return _fleet_state(chart.rules.fleet, _damage_in(chart))


def short_fleet_state(chart: Chart) -> str:
    """What is left to find, in about one line of a phone: lengths, and the name of a lone wounded ship."""
    return _short_fleet_state(chart.rules.fleet, _damage_in(chart))


def _damage_in(chart: Chart) -> _Damage:
    return tuple(map(int.bit_count, chart.hits))


@cached_per_language(2048)  # Most shots miss, and leave it as it was.
def _fleet_state(fleet: Fleet, damage: _Damage) -> str:
    if not (afloat := fleet.afloat(damage)):
        return _("All ships sunk.")
    if len(fleet) > SHIPS_LISTED_BY_NAME:
        return _(
            "Afloat: {afloat} of {ships}, {damaged} damaged (ships×cells: {sizes})",
            afloat=len(afloat),
            ships=len(fleet),
            damaged=sum(1 for ship in afloat if damage[ship]),
            sizes=_sizes(fleet, afloat),
        )
    lines = [_("Afloat: {ships}", ships=listed(_name_and_hits(fleet, ship, damage[ship]) for ship in afloat))]
    if sunk := [ship_name(fleet, ship) for ship in range(len(fleet)) if ship not in afloat]:
        lines.append(_("Sunk: {ships}", ships=listed(sunk)))
    return "\n".join(lines)


@cached_per_language(2048)
def _short_fleet_state(fleet: Fleet, damage: _Damage) -> str:
    afloat = fleet.afloat(damage)
    if not afloat or len(fleet) > SHIPS_LISTED_BY_NAME:
        return _fleet_state(fleet, damage)
    wounded = [ship for ship in afloat if damage[ship]]
    if len(wounded) == 1:
        others = [str(fleet.lengths[ship]) for ship in afloat if ship not in wounded]
        return _("Afloat: {ships}", ships=listed([_name_and_hits(fleet, wounded[0], damage[wounded[0]]), *others]))
    lengths = listed(_length_and_hits(fleet.lengths[ship], damage[ship]) for ship in afloat)
    if wounded:
        return _("Afloat: {ships}", ships=lengths)
    # Translators: the lengths of the ships that are left, such as "5, 4, 3".
    return _("Afloat, by length: {lengths}", lengths=lengths)


def _length_and_hits(length: int, hits: int) -> str:
    # Translators: a ship's length, and how many of its cells are hit. Keep it short.
    return _("{length} ({hits} hit)", length=length, hits=hits) if hits else str(length)


def _sizes(fleet: Fleet, ships: Iterable[ShipNumber]) -> str:
    by_length = Counter(sorted((fleet.lengths[ship] for ship in ships), reverse=True))
    return listed(f"{number}×{length}" for length, number in by_length.items())


def _name_and_hits(fleet: Fleet, ship: ShipNumber, hits: int) -> str:
    if hits:
        return _("{ship} ({hits} of {length} hit)", ship=ship_name(fleet, ship), hits=hits, length=fleet.lengths[ship])
    return ship_with_length(fleet, ship)


def ship_with_length(fleet: Fleet, ship: ShipNumber) -> str:
    return f"{translate(ship_name(fleet, ship))} ({fleet.lengths[ship]})"


def resigning_costs(view: MatchView) -> str:
    if view.kind is RACE:
        return _("If you resign, this board counts as {guesses}.", guesses=guesses(view.rules.grid.size))
    if view.kind.no_show_loses:
        return _("Resigning loses this game of the tournament.")
    if view.kind.one_try:
        return _("Resigning uses up your one try.")
    if resigning_is_abandoning(view):
        return _("Resigning counts as a loss. If you often leave this early, you get only recordings for a while.")
    if view.leaving_loses(view.seat):
        return _("Resigning it counts as a loss.")
    return _("Resigning it counts as nothing, since you have not fired.")
