"""A duel at one's own pace that begins without a challenge. Its shots are in `hunts`, and its clock in `duel`."""

from bot.game.board.rules import Opponent
from bot.game.match import hunts
from bot.game.match.game import Game
from bot.game.match.match import Clock, Match
from bot.game.match.states import Pace, Person, Seat, SeatNumber


def pair(
    match_id: int, game: Game, people: tuple[Person, Person], deadline: int, now: int, opened_by: SeatNumber | None
) -> Match:
    """Whoever opens it may fire at once, and has a moment to place their ships first."""
    hunts.check_rules(game.rules)
    seats = tuple(Seat(person, ready=number != opened_by) for number, person in enumerate(people))
    clock = Clock(max(1, deadline - now), deadline)
    return Match(match_id, Opponent.DUEL, game, seats, now, clock=clock, pace=Pace.OWN)
