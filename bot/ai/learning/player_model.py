"""What the expert expects of a player. It does not change during a game, so it is worked out once."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ai.chances.beliefs import Leanings
from bot.ai.learning.habits import learn_leanings
from bot.ai.learning.people import people_leanings
from bot.ai.learning.repeats import RepeatOdds, odds_of_repeating
from bot.game.board.rules import Layout, Rules

BYTES_WHEN_EMPTY = 300
BYTES_PER_SHIP = 200


class PlayerModel(NamedTuple):
    leanings: Leanings | None  # None takes every position as equally likely.
    repeats: RepeatOdds

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds, for sizing a cache."""
        arrays = sum(weights.nbytes for weights in (self.leanings or {}).values())
        return BYTES_WHEN_EMPTY + arrays + BYTES_PER_SHIP * sum(map(len, self.repeats))


def model_player(rules: Rules, past_layouts: Sequence[Layout] = (), *, arranged: bool = False) -> PlayerModel:
    """`past_layouts` are the player's fleets in finished games with this board, fleet and spacing, newest first.

    `arranged` says that the player placed today's fleet themselves, so that it probably leans as people's do.
    """
    usual = people_leanings(rules) if arranged else None
    if not past_layouts:
        return PlayerModel(usual, {})
    return PlayerModel(learn_leanings(rules, past_layouts, usual), odds_of_repeating(past_layouts))
