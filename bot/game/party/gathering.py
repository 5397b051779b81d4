"""A party before its first round: joining, computer players, and the start."""

from dataclasses import replace
from random import Random

from bot.game.errors import NextStep, NotNow
from bot.game.match.match import Clock
from bot.game.match.states import Computer, Person, Seat, Status
from bot.game.party.party import AnyParty, Party
from bot.game.party.round_time import check_round_time
from bot.game.party.sea import deal
from bot.game.party.sizes import FEWEST_PLAYERS, MOST_PLAYERS
from bot.i18n.messages import Message

SHORTEST_GATHERING_S = 1800
SHORTEST_WAIT_FOR_HOST_S = 120

FULL = Message("This party is full.")


def gather(party_id: int, host: Person, round_s: int, now: int, computers: int = 0) -> Party:
    check_round_time(round_s)
    seats = (Seat(host), *[Seat(Computer())] * computers)
    return Party(party_id, seats, now, gathering_clock(round_s, now))


def gathering_clock(round_s: int, now: int) -> Clock:
    return Clock(round_s, now + max(SHORTEST_GATHERING_S, 2 * round_s))


def anybody_leads_from(party: Party) -> int:
    """When the others stop waiting for their host."""
    return party.created_at + max(SHORTEST_WAIT_FOR_HOST_S, party.clock.turn_s)


def join(party: AnyParty, person: Person, *, by_link: bool = False) -> AnyParty:
    """In a full party, a computer gives up its seat."""
    if party.has_player(person.id):
        return party
    _check_gathering(party)
    if len(party.seats) == MOST_PLAYERS:
        party = _without_a_computer(party)
    return _with_one_more(party, Seat(person, by_link=by_link))


def add_computer(party: AnyParty, player_id: int, now: int) -> AnyParty:
    _check_may_lead(party, player_id, now)
    return _with_one_more(party, Seat(Computer()))


def remove_computer(party: AnyParty, player_id: int, now: int) -> AnyParty:
    _check_may_lead(party, player_id, now)
    return _without_a_computer(party)


def start(party: AnyParty, player_id: int, rng: Random, now: int) -> AnyParty:
    if party.status is Status.LIVE and party.has_player(player_id):
        return party  # A double tap, or two players at once.
    _check_may_lead(party, player_id, now)
    if len(party.seats) < FEWEST_PLAYERS:
        too_few = Message("A party needs {fewest} players. Wait for friends, or add a computer.", fewest=FEWEST_PLAYERS)
        raise NotNow(too_few)
    clock = Clock(party.clock.turn_s, now + party.clock.turn_s)
    return replace(party, status=Status.LIVE, sea=deal(len(party.seats), rng), clock=clock)


def _with_one_more(party: AnyParty, seat: Seat) -> AnyParty:
    if len(party.seats) == MOST_PLAYERS:
        raise NotNow(FULL, NextStep.START_PARTY)
    return replace(party, seats=(*party.seats, seat))


def _without_a_computer(party: AnyParty) -> AnyParty:
    if not party.computers:
        return party
    last = party.computers[-1]
    return replace(party, seats=party.seats[:last] + party.seats[last + 1 :])


def _check_gathering(party: Party) -> None:
    party.check_not_over()
    if party.status is not Status.CHALLENGE:
        raise NotNow(Message("This party has already begun."), NextStep.START_PARTY)


def _check_may_lead(party: Party, player_id: int, now: int) -> None:
    _check_gathering(party)
    if (seat := party.find_seat(player_id)) is None:
        raise NotNow(Message("Join the party first."))
    if seat != party.host and now < anybody_leads_from(party):
        raise NotNow(Message("That is up to the host for now. If they stay away, any player can do it."))
