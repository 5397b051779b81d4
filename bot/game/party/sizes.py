"""How many may play, and the sea and fleets for each number. `benchmarks/party_rounds.py` simulates these."""

from functools import cache

from bot.game.board.fleet import Fleet
from bot.game.board.grid import Grid, ShipNumber
from bot.game.board.rules import Rules
from bot.game.match.states import SeatNumber

FEWEST_PLAYERS, MOST_PLAYERS = 3, 12

_SIDE_AND_FLEET = {
    3: (8, (4, 3, 2)),
    4: (9, (4, 3, 2)),
    5: (10, (4, 3, 2)),
    6: (10, (4, 3)),
    7: (10, (3, 2)),
    8: (10, (3, 2)),
    9: (10, (3, 2)),
    10: (10, (4,)),
    11: (10, (3,)),
    12: (10, (3,)),
}
_NAMES = {4: "Battleship", 3: "Cruiser", 2: "Patrol Boat"}


@cache
def rules_for(players: int) -> Rules:
    """Its fleet is everybody's, seat after seat, so that one chart describes the whole sea."""
    side, each_fleet = _SIDE_AND_FLEET[max(players, FEWEST_PLAYERS)]
    lengths = each_fleet * players
    fleet = Fleet(",".join(map(str, lengths)), tuple(_NAMES[length] for length in lengths), lengths)
    return Rules(Grid(side, side), fleet)


def ships_of(seat: SeatNumber, players: int) -> range:
    each = len(rules_for(players).fleet) // players
    return range(seat * each, (seat + 1) * each)


def owner_of(ship: ShipNumber, players: int) -> SeatNumber:
    return ship * players // len(rules_for(players).fleet)
