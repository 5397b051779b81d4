"""A party in play: secret picks, shots that land together, leaving, and the end."""

from dataclasses import replace

from bot.game.board.grid import Cell
from bot.game.errors import NotNow
from bot.game.match.match import Clock
from bot.game.match.states import Ending, Forgotten, SeatNumber, Status
from bot.game.party.party import AnyParty, Party
from bot.game.party.results import places
from bot.game.party.round_time import BRISK_ROUND_S, LAST_CALL_S, SHORTEST_CALLED_ROUND_S
from bot.game.party.sea import Sea
from bot.i18n.messages import Message

SILENT_ROUNDS = 3  # With no person's pick in this many, the party ends as it stands.


def sea_in_play(party: Party) -> Sea:
    party.check_not_over()
    if party.sea is None:
        raise NotNow(Message("This party has not begun yet."))
    return party.sea


def pick(party: AnyParty, seat: SeatNumber, cell: Cell, now: int) -> AnyParty:
    """Replaces that seat's earlier pick. The last one that is awaited lands the round."""
    sea_in_play(party).check_pick(seat, cell)
    if party.seats[seat].aim == (cell,):
        return party
    return _landed_or_hurried(party.with_seat(seat, aim=(cell,)), now)


def leave(party: AnyParty, player_id: int, now: int) -> AnyParty:
    """However far the party has got. It goes on for as long as one person stays."""
    seat = party.find_seat(player_id)
    if party.status.is_over or seat is None or seat in party.left:
        return party
    if party.status is Status.CHALLENGE:
        party = replace(party, seats=party.seats[:seat] + party.seats[seat + 1 :])
        return party if party.people else party.called_off(Ending.WITHDRAWN, now)
    party = replace(party.with_seat(seat, aim=()), left=party.left | {seat})
    return _landed_or_hurried(party, now) if party.people else party.called_off(Ending.RESIGNED, now)


def forget(party: AnyParty, player_id: int, now: int) -> AnyParty:
    party = leave(party, player_id, now)
    seat = party.find_seat(player_id)
    return party if seat is None else party.with_seat(seat, occupant=Forgotten())


def due_at(party: Party) -> int | None:
    return None if party.status.is_over else party.clock.deadline


def on_the_clock(party: AnyParty, now: int) -> AnyParty:
    if party.status.is_over or now < party.clock.deadline:
        return party
    return _landed(party, now) if party.status is Status.LIVE else party.called_off(Ending.EXPIRED, now)


def _landed_or_hurried(party: AnyParty, now: int) -> AnyParty:
    """Only people count. Where everybody is absent, the computers wait for the clock."""
    picked = [seat for seat in party.people if party.seats[seat].aim]
    if picked and not party.awaited:
        return _landed(party, now)
    most_have_picked = len(picked) > len(party.awaited)
    if most_have_picked and party.clock.turn_s <= BRISK_ROUND_S and not party.is_last_call:
        return _with_last_call(party, now)
    return party


def _with_last_call(party: AnyParty, now: int) -> AnyParty:
    clock = party.clock
    began_at = clock.deadline - clock.turn_s
    ends_at = max(now + LAST_CALL_S, began_at + SHORTEST_CALLED_ROUND_S)
    return replace(party, clock=Clock(clock.turn_s, min(clock.deadline, ends_at), reminded=True))


def _landed(party: AnyParty, now: int) -> AnyParty:
    sea = sea_in_play(party).after(tuple(seat.aim[0] if seat.aim else None for seat in party.seats))
    seats = tuple(replace(seat, aim=()) for seat in party.seats)
    party = replace(party, sea=sea, seats=seats, clock=Clock(party.clock.turn_s, now + party.clock.turn_s))
    if sea.is_decided:
        return _scored(party, sea, Ending.SUNK, now)
    silent_for = min(sea.rounds_missed(seat) for seat in party.people)
    if silent_for < SILENT_ROUNDS:
        return party
    if silent_for == len(sea.rounds):  # Nobody has played at all.
        return party.called_off(Ending.TIMED_OUT, now)
    return _scored(party, sea, Ending.TIMED_OUT, now)


def _scored(party: AnyParty, sea: Sea, ending: Ending, now: int) -> AnyParty:
    ranks = places(sea.final_points, party.left)
    seats = tuple(replace(seat, rank=rank) for seat, rank in zip(party.seats, ranks, strict=True))
    return replace(party, seats=seats, status=Status.FINISHED, ending=ending, ended_at=now)
