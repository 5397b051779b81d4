"""The strongest level."""

from collections.abc import Sequence
from random import Random

from bot.ai.crowding import settle
from bot.ai.habits import learn_leanings
from bot.ai.repeats import expect_repeat
from bot.ai.scoring import score_salvo, score_shots
from bot.ai.suspects import find_suspects
from bot.ai.volleys import plan_volley
from bot.game.chart import Chart
from bot.game.rules import Layout

ROUNDS = 4
ROUNDS_WHEN_CROWDED = 20
CROWDED = 0.25  # The share of the board that the fleet covers.


def expert_volley(chart: Chart, size: int, rng: Random, past_layouts: Sequence[Layout] = ()) -> tuple[int, ...]:
    rules = chart.rules
    suspects = find_suspects(chart, learn_leanings(rules, past_layouts) if past_layouts else None)
    crowded = rules.spacing or rules.fleet.cells > CROWDED * rules.grid.size
    suspects = settle(rules, suspects, ROUNDS_WHEN_CROWDED if crowded else ROUNDS)
    remembered = expect_repeat(chart, past_layouts, suspects) if past_layouts else None
    return plan_volley(chart, suspects, size, rng, score_shots if size == 1 else score_salvo, remembered)
