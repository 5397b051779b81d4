"""What the computer works out. It imports no storage, so that a worker process starts quickly and stays small."""

from random import Random

from bot.ai.learning.player_model import PlayerModel
from bot.ai.opponents.levels import choose_volley, hide_fleet
from bot.game.board.rules import Layout, Opponent, Rules
from bot.game.match.match import AnyMatch
from bot.game.match.recorded import Hunt
from bot.game.placing.placement import another_layout, random_layout

COMPUTER_SEAT = 1


def deal_fleets(rules: Rules, opponent: Opponent, rng: Random) -> tuple[Layout, Layout]:
    known = random_layout(rules, rng)
    own = () if opponent is Opponent.SOLO else another_layout(rules, known, rng)
    return own, hide_fleet(opponent, rules, known, rng)


def play_turn(match: AnyMatch, player: PlayerModel | None, now: int, rng: Random) -> AnyMatch:
    while match.computer_to_move:
        chart, size = match.game.charts[COMPUTER_SEAT], match.game.volley_size(COMPUTER_SEAT)
        match = match.fire(COMPUTER_SEAT, choose_volley(match.opponent, chart, size, rng, player=player), now)
    return match


def finish_hunt(hunt: Hunt, level: Opponent, rng: Random) -> Hunt:
    """Fires on until the fleet is sunk."""
    chart, shots = hunt.chart, list(hunt.shots)
    while chart.afloat:
        volley = choose_volley(level, chart, 1, rng)
        chart = chart.after(volley, hunt.fleet)
        shots += volley
    return hunt._replace(shots=tuple(shots))
