"""The strongest level."""

from random import Random

from bot.ai.crowding import settle
from bot.ai.suspects import find_suspects, hit_chances
from bot.ai.volleys import plan_volley
from bot.game.chart import Chart


def expert_volley(chart: Chart, size: int, rng: Random) -> tuple[int, ...]:
    return plan_volley(chart, settle(chart.rules, find_suspects(chart), 4), size, rng, hit_chances)
