"""What each level does: where it fires and where it hides."""

from collections.abc import Sequence
from random import Random

from bot.ai.learning.player_model import PlayerModel
from bot.ai.opponents.expert import expert_volley
from bot.ai.opponents.hiding import hide_expertly
from bot.ai.opponents.simple import easy_volley, hard_volley, normal_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.game.board.rules import Layout, Opponent, Rules
from bot.game.placing.placement import another_layout

_SIMPLE_LEVELS = {Opponent.EASY: easy_volley, Opponent.NORMAL: normal_volley, Opponent.HARD: hard_volley}


def choose_volley(
    level: Opponent,
    chart: Chart,
    size: int,
    rng: Random,
    past_layouts: Sequence[Layout] = (),
    *,
    player: PlayerModel | None = None,
) -> tuple[Cell, ...]:
    """Only the expert heeds `player`, from `model_player`. Given `past_layouts` instead, it models them each time."""
    if level is Opponent.EXPERT:
        return expert_volley(chart, size, rng, past_layouts, player=player)
    return _SIMPLE_LEVELS[level](chart, size, rng)


def hide_fleet(level: Opponent, rules: Rules, known: Layout, rng: Random) -> Layout:
    """A layout for the computer. `known` is any legal one, drawn for this call alone, as proof that the fleet fits."""
    return (hide_expertly if level is Opponent.EXPERT else another_layout)(rules, known, rng)
