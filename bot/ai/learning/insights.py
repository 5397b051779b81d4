"""What the expert knows about a player, as facts to show them. Past layouts are newest first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from bot.ai.chances.beliefs import find_beliefs, hit_chances
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.chances.positions import Flags, flags_of
from bot.ai.learning.guesses import hedge_beliefs
from bot.ai.learning.habits import ZONES_PER_SIDE, Sightings, Trait, learn_tastes
from bot.ai.learning.player_model import model_player
from bot.game.board.chart import Chart
from bot.game.board.grid import Mask, union
from bot.game.board.rules import Layout, Rules

ROUNDS = 10
SURE = 0.9
MARKED = 1.25  # How many times as often as by chance a thing must happen to be worth a mention.


class HabitKind(Enum):
    SAME_FLEET = auto()
    EDGE = auto()  # Ships that lie along the border.
    INLAND = auto()  # Ships that keep out of the two outer rings, at least in part.
    ACROSS = auto()
    DOWN = auto()
    ZONE = auto()
    SAME_POSITION = auto()


class Habit(NamedTuple):
    kind: HabitKind
    times: int  # Of `out_of` ships; for SAME_FLEET and SAME_POSITION, of `out_of` games.
    out_of: int
    by_chance: float  # The share, from 0 to 1, that random fleets would show.
    zone: tuple[int, int] | None = None  # For ZONE: the row and column of that ninth of the board, each 0 to 2.
    ship: Mask = 0  # For SAME_POSITION.


class Knowledge(NamedTuple):
    chances: tuple[float, ...]  # For each cell, that the player's next fleet covers it.
    habits: tuple[Habit, ...]


def knowledge_of(rules: Rules, past_layouts: Sequence[Layout], *, arranged: bool = False) -> Knowledge:
    """With `arranged`, the chances are for a fleet that the player will place themselves."""
    player, blank = model_player(rules, past_layouts, arranged=arranged), Chart.blank(rules)
    beliefs = hedge_beliefs(blank, find_beliefs(blank), player.guesses)
    chances = hit_chances(blank, propagate_beliefs(rules, beliefs, ROUNDS))
    for fleet, odds in player.repeats.items():
        chances += odds * flags_of(rules.grid, union(fleet))
    chances /= 1 + sum(player.repeats.values())
    return Knowledge(tuple(chances.tolist()), _habits(rules, past_layouts))


def _habits(rules: Rules, past_layouts: Sequence[Layout]) -> tuple[Habit, ...]:
    if not past_layouts:
        return ()
    [(_, uses)] = Counter(map(frozenset, past_layouts)).most_common(1)
    repeats = [Habit(HabitKind.SAME_FLEET, uses, len(past_layouts), 0.0)] if uses > 1 else []
    # One fleet used ten times is one habit, and no evidence of a taste for wherever its ships happen to lie.
    different = list({frozenset(layout): layout for layout in past_layouts}.values())
    tastes = _tastes(rules, different)
    return (*repeats, *(habit for habit in tastes if habit.times > MARKED * habit.by_chance * habit.out_of))


def _tastes(rules: Rules, layouts: Sequence[Layout]) -> Iterator[Habit]:
    sightings = Sightings(rules, layouts)
    by_chance = sightings.expected(np.ones(len(sightings.seen)))

    def habit(kind: HabitKind, positions: Flags) -> Habit:
        ships = int(sightings.seen.sum())
        return Habit(kind, int(sightings.seen[positions].sum()), ships, float(by_chance[positions].sum() / ships))

    for trait, values, preference, certainty in learn_tastes(sightings):
        if certainty < SURE:
            continue
        if trait is Trait.RING:
            yield habit(HabitKind.EDGE, values == 0)
            yield habit(HabitKind.INLAND, values >= 2)
        elif trait is Trait.DIRECTION:
            yield habit(HabitKind.ACROSS, values == 0)
            yield habit(HabitKind.DOWN, values == 1)
        elif trait is Trait.ZONE:
            zone = int(preference.argmax())
            yield habit(HabitKind.ZONE, values == zone)._replace(zone=divmod(zone, ZONES_PER_SIDE))
        else:
            position = int(sightings.seen.argmax())
            share = float(by_chance[position] / len(layouts))
            times = int(sightings.seen[position])
            yield Habit(HabitKind.SAME_POSITION, times, len(layouts), share, ship=sightings.ship(position))
