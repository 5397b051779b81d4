"""An evening of parties: who keeps their seat, who comes late, whom the host removes, and the running score."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from random import Random
from typing import NamedTuple

from bot.game.errors import NextStep, NotNow
from bot.game.match.match import Clock
from bot.game.match.states import Person, Seat, SeatNumber, Status
from bot.game.party import gathering, rounds
from bot.game.party.attendees import Attendee, Role
from bot.game.party.party import AnyParty, Party
from bot.game.party.sizes import FEWEST_PLAYERS, MOST_PLAYERS
from bot.i18n.messages import Message

SHORTEST_BREAK_S = 7200

REMOVED = Message("The host has removed you from this party.")


class EveningView(NamedTuple):
    """As one viewer may see it."""

    scores: tuple[tuple[SeatNumber, int], ...]  # The best first. Empty in the first party.
    waiting: int  # How many.
    starts_by_itself: bool
    is_waiting: bool
    is_removed: bool
    removable: tuple[tuple[SeatNumber, str], ...]  # For the host, each with its key.


def evening_view(party: Party, player_id: int | None) -> EveningView:
    role, is_host = role_of(party, player_id), party.host is not None and party.find_seat(player_id) == party.host
    return EveningView(
        scores=_scores(party),
        waiting=len(waiting(party)),
        starts_by_itself=starts_by_itself(party),
        is_waiting=role is Role.WAITING,
        is_removed=role is Role.REMOVED,
        removable=_removable(party) if is_host else (),
    )


def goes_on(party: Party, at: int) -> bool:
    """An evening ends with a break of two hours, or of two rounds if that is longer."""
    return party.ended_at is None or at <= party.ended_at + max(SHORTEST_BREAK_S, 2 * party.clock.turn_s)


def role_of(party: Party, player_id: int | None) -> Role | None:
    return next((each.role for each in party.attendees if each.player_id == player_id), None)


def waiting(party: Party) -> list[Attendee]:
    return [each for each in party.attendees if each.role is Role.WAITING]


def came_by_link(party: Party, player_id: int) -> bool:
    """Also true of somebody whom the party does not know."""
    if (seat := party.find_seat(player_id)) is not None:
        return party.seats[seat].by_link
    return next((each.by_link for each in waiting(party) if each.player_id == player_id), True)


def check_not_removed(party: Party, player_id: int | None) -> None:
    if role_of(party, player_id) is Role.REMOVED:
        raise NotNow(REMOVED, NextStep.START_PARTY)


def takes_newcomers(party: Party, now: int) -> bool:
    return party.status is not Status.VOID and goes_on(party, now)


def is_full(party: Party) -> bool:
    """Of people, counting those who wait."""
    return len(party.people) + len(waiting(party)) >= MOST_PLAYERS


def admit(party: AnyParty, person: Person, now: int, *, by_link: bool) -> AnyParty:
    """Whoever comes after the start waits for the next party."""
    check_not_removed(party, person.id)
    if not takes_newcomers(party, now):
        party.check_not_over()
    if party.status is Status.CHALLENGE:
        return gathering.join(party, person, by_link=by_link)
    if party.has_player(person.id) or role_of(party, person.id) is Role.WAITING:
        return party
    if is_full(party):
        raise NotNow(gathering.FULL, NextStep.START_PARTY)
    return _with_role(party, person.id, Role.WAITING, by_link=by_link)


def check_may_remove(party: Party, player_id: int) -> None:
    party.check_not_over()
    if party.seat_of(player_id) != party.host:
        raise NotNow(Message("Only the party's host can remove somebody."))


def remove(party: AnyParty, host_id: int, key: str, now: int) -> AnyParty:
    """By a key, since seats move up: a double tap must not remove the next player too."""
    check_may_remove(party, host_id)
    for seat, each_key in _removable(party):
        if each_key == key and (person := party.seats[seat].person):
            return _with_role(rounds.leave(party, person.id, now), person.id, Role.REMOVED)
    return party


def staying(party: Party) -> list[Seat]:
    """The people who saw it through and picked at least once, in their order."""
    if party.status is not Status.FINISHED or (sea := party.sea) is None:
        return []
    seats = [party.seats[seat] for seat in party.people if sea.rounds_missed(seat) < len(sea.rounds)]
    return [Seat(seat.occupant, by_link=seat.by_link) for seat in seats]


def attendees_after(party: Party) -> tuple[Attendee, ...]:
    """For the next party: this one's points are added, and nobody waits any more."""
    after = {player_id: Attendee(player_id, points=points) for player_id, points in _totals(party).items()}
    for each in party.attendees:
        if each.role is Role.REMOVED:
            after[each.player_id] = Attendee(each.player_id, Role.REMOVED)
    return tuple(sorted(after.values()))


def with_table(party: AnyParty, table: Sequence[Seat]) -> AnyParty:
    """Those at `table` sit first, so that its host stays the host. Computers give way to people."""
    seated = {seat.player_id: seat for seat in party.seats if seat.person}
    newcomers = [seat for seat in table if seat.player_id not in seated]
    seated |= {seat.player_id: seat for seat in newcomers[: MOST_PLAYERS - len(seated)]}
    first = [seated.pop(seat.player_id) for seat in table if seat.player_id in seated]
    computers = [party.seats[seat] for seat in party.computers]
    return replace(party, seats=(*first, *seated.values(), *computers)[:MOST_PLAYERS])


def counting_down(party: AnyParty, now: int) -> AnyParty:
    """If there are enough players, it starts after one round's time. Its seats are then `ready`."""
    if len(party.seats) < FEWEST_PLAYERS:
        return party
    seats = tuple(replace(seat, ready=True) for seat in party.seats)
    return replace(party, seats=seats, clock=Clock(party.clock.turn_s, now + party.clock.turn_s))


def starts_by_itself(party: Party) -> bool:
    return party.status is Status.CHALLENGE and any(seat.ready for seat in party.seats)


def on_the_clock(party: AnyParty, rng: Random, now: int) -> AnyParty:
    """Where too many have sat out, it gathers like any other."""
    if not starts_by_itself(party) or now < party.clock.deadline:
        return rounds.on_the_clock(party, now)
    party = replace(party, seats=tuple(replace(seat, ready=False) for seat in party.seats))
    host = None if party.host is None else party.seats[party.host].person
    if host and len(party.seats) >= FEWEST_PLAYERS:
        return gathering.start(party, host.id, rng, now)
    return replace(party, clock=gathering.gathering_clock(party.clock.turn_s, now))


def _with_role(party: AnyParty, player_id: int, role: Role, *, by_link: bool = False) -> AnyParty:
    known = {each.player_id: each for each in party.attendees}
    known[player_id] = known.get(player_id, Attendee(player_id))._replace(role=role, by_link=by_link)
    return replace(party, attendees=tuple(sorted(known.values())))


def _totals(party: Party) -> dict[int, int]:
    """By player, with this party's points once it has a result."""
    totals = {each.player_id: each.points for each in party.attendees if each.points is not None}
    if party.status is Status.FINISHED and party.sea:
        for seat, points in zip(party.seats, party.sea.final_points, strict=True):
            if seat.person:
                totals[seat.person.id] = totals.get(seat.person.id, 0) + points
    return totals


def _scores(party: Party) -> tuple[tuple[SeatNumber, int], ...]:
    if all(each.points is None for each in party.attendees):
        return ()
    totals = _totals(party)
    scores = [(seat, totals.get(person.id, 0)) for seat in party.people if (person := party.seats[seat].person)]
    return tuple(sorted(scores, key=lambda score: -score[1]))


def _removable(party: Party) -> tuple[tuple[SeatNumber, str], ...]:
    others = [] if party.status.is_over else party.people[1:]
    return tuple((seat, _key(party, person)) for seat in others if (person := party.seats[seat].person))


def _key(party: Party, person: Person) -> str:
    """Says nothing of who they are, since their alias key is secret."""
    return sha256(f"remove {party.id} {person.id} {person.alias_key}".encode()).hexdigest()[:12]
