"""What the expert expects of a player. It does not change during a game, so it is worked out once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.ai.learning.guesses import Guesses, chances_given
from bot.ai.learning.habits import learn_leanings
from bot.ai.learning.people import people_leanings
from bot.ai.learning.repeats import RepeatOdds, odds_of_repeating
from bot.game.board.rules import Layout, Rules

LEAST_CHANCE = 0.2  # Of either guess at the start of a game: players change, and some old fleets were dealt.
BYTES_WHEN_EMPTY = 300
BYTES_PER_SHIP = 200


class PlayerModel(NamedTuple):
    guesses: Guesses | None  # None takes every position as equally likely.
    repeats: RepeatOdds

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds, for sizing a cache."""
        arrays = sum(rows.nbytes for rows in self.guesses.positions.values()) if self.guesses else 0
        return BYTES_WHEN_EMPTY + arrays + BYTES_PER_SHIP * sum(map(len, self.repeats))


def model_player(rules: Rules, past_layouts: Sequence[Layout] = (), *, arranged: bool = False) -> PlayerModel:
    """`past_layouts` are the player's fleets in finished games with this board, fleet and spacing, newest first.

    `arranged` says that the player placed today's fleet themselves, so that it may lean as people's do.
    """
    repeats = odds_of_repeating(past_layouts) if past_layouts else {}
    if arranged:
        return PlayerModel(_random_or_like_people(rules, past_layouts), repeats)
    if past_layouts:
        return PlayerModel(Guesses.evenly([learn_leanings(rules, past_layouts)]), repeats)
    return PlayerModel(None, repeats)


def _random_or_like_people(rules: Rules, past_layouts: Sequence[Layout]) -> Guesses:
    """Even odds for a stranger. A regular's old fleets move the odds, and add their habits to both guesses."""
    like_people = people_leanings(rules)
    at_random = {length: np.ones_like(weights) for length, weights in like_people.items()}
    stranger = Guesses.evenly([at_random, like_people])
    if not past_layouts:
        return stranger
    # One fleet used ten times is no more evidence than one used once.
    ships = [ship for fleet in dict.fromkeys(map(frozenset, past_layouts)) for ship in fleet]
    chances = chances_given(stranger, rules.grid, ships).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
    regular = Guesses.evenly([learn_leanings(rules, past_layouts, usual) for usual in (at_random, like_people)])
    return regular._replace(chances=chances)
