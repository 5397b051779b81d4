"""Small phrases that many screens share."""

from collections import Counter

from bot.game.chart import Chart
from bot.game.fleet import NAMED_FLEETS, Fleet
from bot.game.rules import Opponent, Rules, Turns
from bot.game.view import MatchView

SHIPS_LISTED_BY_NAME = 10
_TURNS = {Turns.STREAK: "a hit earns another shot", Turns.SALVO: "one shot per surviving ship"}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def guesses(number: int) -> str:
    return count(number, "guess", "guesses")


def accuracy(hits: int, shots: int) -> str:
    return f"{hits / shots if shots else 0:.0%} accuracy"


def score(chart: Chart) -> str:
    shots = chart.fired.bit_count()
    return f"{guesses(shots)}, {accuracy(chart.struck.bit_count(), shots)}"


def opponent_name(opponent: str) -> str:
    special = {Opponent.SOLO: "solo hunt", Opponent.DUEL: "duel", Opponent.DAILY: "daily puzzle"}
    return special.get(Opponent(opponent), f"{opponent} computer")


def fleet_name(fleet: Fleet) -> str:
    if fleet.spec in NAMED_FLEETS:
        return f"{fleet.spec} fleet"
    if len(set(fleet.lengths)) == 1:
        return f"{count(len(fleet), 'ship')} of {count(fleet.lengths[0], 'cell')}"
    return count(len(fleet), "ship")


def rules_summary(rules: Rules) -> str:
    parts = [str(rules.grid), fleet_name(rules.fleet), _TURNS.get(rules.turns), rules.spacing and "ships never touch"]
    return ", ".join(part for part in parts if part)


def fleet_state(chart: Chart) -> str:
    fleet, afloat = chart.rules.fleet, chart.afloat
    if not afloat:
        return "All ships sunk."
    if len(fleet) > SHIPS_LISTED_BY_NAME:
        by_length = Counter(sorted((fleet.lengths[ship] for ship in afloat), reverse=True))
        sizes = ", ".join(f"{ships}×{length}" for length, ships in by_length.items())
        damaged = sum(1 for ship in afloat if chart.hits[ship])
        return f"Afloat: {len(afloat)} of {len(fleet)}, {damaged} damaged (ships×cells: {sizes})"
    state = "Afloat: " + ", ".join(_damage(chart, ship) for ship in afloat)
    sunk = ", ".join(name for ship, name in enumerate(fleet.names) if ship not in afloat)
    return f"{state}\nSunk: {sunk}" if sunk else state


def _damage(chart: Chart, ship: int) -> str:
    name, length, hits = chart.rules.fleet.names[ship], chart.rules.fleet.lengths[ship], chart.hits[ship].bit_count()
    return f"{name} ({hits} of {length} hit)" if hits else f"{name} ({length})"


def game_summary(view: MatchView) -> str:
    fired = guesses(view.target.chart.fired.bit_count())
    return f"{opponent_name(view.opponent).capitalize()}, {rules_summary(view.rules)}, {fired} so far"


def cost_of_resigning(view: MatchView) -> str:
    return "a loss" if view.target.chart.fired else "nothing, since you have not fired"


def duration(seconds: int) -> str:
    parts = []
    for size, unit in ((86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")):
        amount, seconds = divmod(seconds, size)
        parts += [count(amount, unit)] if amount else []
    return " ".join(parts)
