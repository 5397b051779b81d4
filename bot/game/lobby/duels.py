"""The duels that the lobby begins, and who has walked out of one."""

from dataclasses import replace

from bot.game.board.rules import Opponent
from bot.game.lobby.offers import READY_WITHIN_S, TURN_S
from bot.game.match import own_pace
from bot.game.match.game import Game
from bot.game.match.match import Clock, Match
from bot.game.match.states import Ending, Origin, Pace, Person, Seat, SeatNumber, Status, Visibility
from bot.game.parsing.clock_text import DEFAULT_HUNT_S

SEEKER = 1  # The seat of whoever took the offer.


def lobby_duel(match_id: int, game: Game, people: tuple[Person, Person], pace: Pace, now: int) -> Match:
    """A live one goes on at their own pace unless both are ready in time."""
    if pace is Pace.OWN:
        match = own_pace.pair(match_id, game, people, now + DEFAULT_HUNT_S, now, opened_by=SEEKER)
    else:
        seats, clock = tuple(map(Seat, people)), Clock(TURN_S, now + READY_WITHIN_S)
        match = Match(match_id, Opponent.DUEL, game, seats, now, status=Status.PLACING, clock=clock)
    return replace(match, origin=Origin.LOBBY, visibility=Visibility.SITE)


def abandoned_by(before: Match, after: Match, resigner_id: int | None) -> list[SeatNumber]:
    """Letting the clock run out, or resigning before the game has taken shape."""
    if after.ending is Ending.EXPIRED:
        return [seat for seat in before.awaited if not before.chart_of(seat).fired]
    if after.ending is Ending.TIMED_OUT:
        return [before.game.turn]
    if after.ending is Ending.RESIGNED and resigner_id is not None:
        seat = before.seat_of(resigner_id)
        return [seat] if before.chart_of(seat).fired.bit_count() < before.game.rules.fleet.cells else []
    return []
