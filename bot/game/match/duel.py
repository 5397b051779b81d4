"""A duel's life before the first shot, and its clock. The challenger has seat 0."""

from dataclasses import replace

from bot.game.board.rules import Opponent
from bot.game.errors import IncorrectInput, NextStep, NotNow
from bot.game.match import hunts
from bot.game.match.game import Game
from bot.game.match.match import INVITED_SEAT, TIME_TO_PLACE_S, AnyMatch, Clock, Match
from bot.game.match.states import Ending, Pace, Person, Seat, SeatNumber, Status, Visibility, other_seat
from bot.game.parsing.clock_text import DEFAULT_TURN_S
from bot.i18n.messages import Message

SHORTEST_WAIT_S = 15 * 60  # For an answer to a challenge, and again for both to be ready.
INVITATION_S = 86_400
OPEN_CHALLENGE_S = 3600  # Long enough to be seen in a quiet server.


def challenge(
    match_id: int, game: Game, seats: tuple[Seat, Seat], turn_s: int, now: int, pace: Pace = Pace.LIVE
) -> Match:
    if pace is Pace.OWN:
        hunts.check_rules(game.rules)
    if seats[0].player_id == seats[1].player_id:
        raise IncorrectInput(Message("you cannot duel yourself. Name someone else, or nobody for an open challenge."))
    wait_s = _allowance(Status.CHALLENGE, turn_s)
    if seats[INVITED_SEAT].is_open:
        wait_s = max(wait_s, OPEN_CHALLENGE_S)
    clock = Clock(turn_s, now + wait_s)
    return Match(
        match_id, Opponent.DUEL, game, seats, now, Visibility.AUDIENCE, status=Status.CHALLENGE, clock=clock, pace=pace
    )


def pair(match_id: int, game: Game, seats: tuple[Seat, Seat], turn_s: int, tournament_id: int, now: int) -> Match:
    """A duel that needs no accepting."""
    match = challenge(match_id, game, seats, turn_s, now)
    return _entering(Status.PLACING, replace(match, tournament_id=tournament_id), now)


def open_to_a_link(match: AnyMatch, player_id: int, now: int) -> AnyMatch:
    """A friend may take a while to see a link, so the challenge then lasts longer."""
    _check_unanswered(match)
    if match.seat_of(player_id) == INVITED_SEAT or match.clock is None:
        raise NotNow(Message("Only the challenger can invite somebody."))
    if match.from_lobby:  # A link tells its sender's name.
        raise NotNow(Message("This challenge is only for your rival from the lobby, so it has no link."))
    return replace(match, clock=replace(match.clock, deadline=max(match.clock.deadline, now + INVITATION_S)))


def check_may_accept(match: Match, player_id: int) -> None:
    _check_unanswered(match)
    if player_id == match.seats[0].player_id:
        raise NotNow(Message("This is your own challenge: it is waiting for someone else."))
    if not (match.seats[INVITED_SEAT].is_open or match.seats[INVITED_SEAT].player_id == player_id):
        raise NotNow(Message("This challenge is for someone else."), NextStep.START_DUEL)


def accept(match: AnyMatch, person: Person, now: int) -> AnyMatch:
    check_may_accept(match, person.id)
    match = match.with_seat(INVITED_SEAT, occupant=person)
    if match.pace is Pace.OWN:  # The challenger has had the wait for an answer in which to place.
        return _entering(Status.LIVE, match.with_seat(0, ready=True), now)
    return _entering(Status.PLACING, match, now)


def decline(match: AnyMatch, player_id: int, now: int) -> AnyMatch:
    _check_unanswered(match)
    if player_id not in (seat.player_id for seat in match.seats):
        raise NotNow(Message("Only the challenger or the person challenged can call this off. You can just ignore it."))
    return match.end(Ending.DECLINED if match.seat_of(player_id) else Ending.WITHDRAWN, None, now)


def ready(match: AnyMatch, seat: SeatNumber, now: int) -> AnyMatch:
    match.check_not_over()
    if seat in match.still_placing:
        return match.with_seat(seat, ready=True)
    if match.status is not Status.PLACING:
        return match
    match = match.with_seat(seat, ready=True)
    if not match.seats[other_seat(seat)].ready:
        return match
    return _entering(Status.LIVE, match, now)


def leave(match: AnyMatch, player_id: int, now: int) -> AnyMatch:
    """However far the duel has got."""
    if match.status.is_over:
        return match
    if match.status is Status.CHALLENGE:
        return decline(match, player_id, now)
    return match.concede(match.seat_of(player_id), Ending.RESIGNED, now)


def seat_on_the_clock(match: Match) -> SeatNumber:
    """Of a duel that is not over. While neither is ready, the challenger's stands for both."""
    return min(match.awaited)


def due_at(match: Match) -> int | None:
    """When `on_the_clock` next has something to do."""
    if match.clock is None or match.status.is_over:
        return None
    if match.still_placing:
        return match.clock.deadline - match.clock.turn_s + TIME_TO_PLACE_S
    awaits_reminder = match.status is Status.LIVE and not match.clock.reminded and not match.kind.recorded
    return match.clock.deadline - (_warning_s(match.clock) if awaits_reminder else 0)


def on_the_clock(match: AnyMatch, now: int) -> AnyMatch:
    """Expires, reminds or forfeits. However late a reminder comes, it leaves time to move."""
    clock, due = match.clock, due_at(match)
    if clock is None or due is None or now < due:
        return match
    if match.status is not Status.LIVE:
        return _never_began(match, now)
    if match.still_placing:
        return ready(match, seat_on_the_clock(match), now)
    if match.kind.recorded:
        return match.concede(seat_on_the_clock(match), Ending.TIMED_OUT, now)
    if clock.reminded and match.pace is Pace.OWN and not match.game.volleys:
        return _not_both_fired(match, now)
    if clock.reminded:
        return match.concede(match.game.turn, Ending.TIMED_OUT, now)
    deadline = max(clock.deadline, now + _warning_s(clock) // 2)
    return replace(match, clock=Clock(clock.turn_s, deadline, reminded=True))


def time_given_back(status: Status, clock: Clock, outage_s: int, now: int) -> int:
    """For time in which nobody could move, though never so much as to leave more than a whole turn."""
    up_to_a_whole_turn = now + _allowance(status, clock.turn_s) - clock.deadline
    return max(0, min(outage_s, up_to_a_whole_turn))


def _never_began(match: AnyMatch, now: int) -> AnyMatch:
    if match.status is Status.CHALLENGE:
        return match.end(Ending.EXPIRED, None, now)
    one_is_ready = any(seat.ready for seat in match.seats)
    if match.kind.no_show_loses and one_is_ready:
        return match.concede(seat_on_the_clock(match), Ending.TIMED_OUT, now)
    return match.call_off(Ending.EXPIRED, match.awaited, now)


def _not_both_fired(match: AnyMatch, now: int) -> AnyMatch:
    if match.kind.no_show_loses and match.ahead:
        return match.end(Ending.TIMED_OUT, match.ahead[0].seat, now)
    return match.call_off(Ending.EXPIRED, [seat for seat in (0, 1) if not match.chart_of(seat).fired], now)


def _check_unanswered(match: Match) -> None:
    match.check_not_over()
    if match.status is not Status.CHALLENGE:
        raise NotNow(Message("This challenge has already been accepted."))


def _entering(status: Status, match: AnyMatch, now: int) -> AnyMatch:
    turn_s = match.clock.turn_s if match.clock else DEFAULT_TURN_S
    return replace(match, status=status, clock=Clock(turn_s, now + _allowance(status, turn_s)))


def _allowance(status: Status, turn_s: int) -> int:
    return turn_s if status is Status.LIVE else max(turn_s, SHORTEST_WAIT_S)


def _warning_s(clock: Clock) -> int:
    return clock.turn_s // 4
