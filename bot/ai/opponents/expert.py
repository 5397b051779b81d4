"""The strongest level."""

from collections.abc import Sequence
from random import Random

from bot.ai.chances.beliefs import find_beliefs, sure_hits
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.learning.guesses import hedge_beliefs
from bot.ai.learning.player_model import PlayerModel, model_player
from bot.ai.learning.repeats import chances_if_repeated
from bot.ai.opponents.scoring import score_salvo, score_shots
from bot.ai.opponents.volleys import plan_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.game.board.rules import Layout

ROUNDS = 4
ROUNDS_WHEN_CROWDED = 20
CROWDED = 0.25  # The share of the board that the fleet covers.


def expert_volley(
    chart: Chart, size: int, rng: Random, past_layouts: Sequence[Layout] = (), *, player: PlayerModel | None = None
) -> tuple[Cell, ...]:
    rules = chart.rules
    player = player or model_player(rules, past_layouts)
    beliefs = find_beliefs(chart)
    if size == 1 and (sure := sure_hits(chart, beliefs)):
        return (rng.choice(sure),)
    beliefs = hedge_beliefs(chart, beliefs, player.guesses)
    crowded = rules.spacing or rules.fleet.cells > CROWDED * rules.grid.size
    beliefs = propagate_beliefs(rules, beliefs, ROUNDS_WHEN_CROWDED if crowded else ROUNDS)
    remembered = chances_if_repeated(chart, player.repeats, beliefs) if player.repeats else None
    return plan_volley(chart, beliefs, size, rng, score_shots if size == 1 else score_salvo, remembered)
