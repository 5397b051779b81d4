"""Which lane each kind of work belongs in. None means that it costs less than handing it over would."""

from bot.game.board.rules import Opponent, Rules, Turns
from bot.game.placing.packing import cannot_fit
from bot.service.workers.lanes import Lane

SMALL_BOARD, SMALL_FLEET = 144, 10  # Cells and ships.
TINY_BOARD = 36  # However crowded it is, a search of it is soon over.
FEW_SHIPS, MANY_SHIPS = 5, 20
ROOMY, CROWDED = 0.25, 0.6  # Shares of the board that a fleet takes up.


def lane_for_placing(rules: Rules) -> Lane | None:
    ships, taken = len(rules.fleet), _share_taken(rules)
    if ships <= FEW_SHIPS and taken <= ROOMY and rules.grid.size <= SMALL_BOARD:
        return None
    if ships <= SMALL_FLEET and (taken <= CROWDED or rules.grid.size <= TINY_BOARD):
        return Lane.QUICK if ships <= FEW_SHIPS else Lane.SMALL
    if rules.grid.size <= TINY_BOARD or cannot_fit(rules.grid, rules.fleet.lengths, rules.spacing):
        return Lane.SMALL
    return Lane.MEDIUM if ships <= MANY_SHIPS and taken <= ROOMY else Lane.LARGE


def lane_for_move(rules: Rules, level: Opponent) -> Lane | None:
    if level is not Opponent.EXPERT:
        return Lane.QUICK if rules.turns is Turns.STREAK else None
    if rules.is_standard:
        return None
    # The expert weighs the board again for each shot of a streak or a salvo.
    return Lane.QUICK if rules.turns is Turns.ALTERNATE or _is_small(rules) else Lane.MEDIUM


def lane_for_hunt(rules: Rules, level: Opponent) -> Lane | None:
    """For all the shots of one."""
    if rules.is_standard and level is not Opponent.EXPERT:
        return None
    return Lane.QUICK if _is_small(rules) else Lane.LARGE


def lane_for_hint(rules: Rules) -> Lane:
    return Lane.MEDIUM if rules.turns is Turns.SALVO and not _is_small(rules) else Lane.QUICK


def lane_for_study(rules: Rules) -> Lane:
    """For the expert's study of a player's past fleets."""
    return Lane.QUICK if _is_small(rules) else Lane.SMALL


def lane_for_whole_game(rules: Rules) -> Lane:
    """For a review or a replay."""
    return Lane.SMALL if _is_small(rules) else Lane.LARGE


def _is_small(rules: Rules) -> bool:
    return rules.grid.size <= SMALL_BOARD and len(rules.fleet) <= SMALL_FLEET


def _share_taken(rules: Rules) -> float:
    """With spacing, each ship has a margin on two sides, and so has the board."""
    gap = int(rules.spacing)
    taken = sum((length + gap) * (1 + gap) for length in rules.fleet.lengths)
    return taken / ((rules.grid.rows + gap) * (rules.grid.cols + gap))
