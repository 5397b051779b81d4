"""What each level does: where it fires and where it hides."""

from collections.abc import Sequence
from random import Random

from bot.ai.simple import easy_volley, normal_volley
from bot.game.chart import Chart
from bot.game.placement import another_layout
from bot.game.rules import Layout, Opponent, Rules


def choose_volley(
    level: Opponent, chart: Chart, size: int, rng: Random, past_layouts: Sequence[Layout] = ()
) -> tuple[int, ...]:
    """`past_layouts` are the player's fleets in finished games with this board and fleet, newest first."""
    return {Opponent.EASY: easy_volley, Opponent.NORMAL: normal_volley}[level](chart, size, rng)


def hide_fleet(level: Opponent, rules: Rules, known: Layout, rng: Random) -> Layout:
    """A layout for the computer. `known` is any legal one, drawn for this call alone, as proof that the fleet fits."""
    return another_layout(rules, known, rng)
