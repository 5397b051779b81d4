"""A league's divisions, and who plays in which. Entrants are known only by their ids.

Divisions form a pyramid, so that the way to the top is short: one in the first tier, two in the second, then four, and
so on. They are numbered from the top down, so tier 3 holds divisions 4 to 7. Two divisions lie below each one, and each
sends its winner up, which is why two players go down.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import count, cycle
from math import ceil
from typing import NamedTuple

LARGEST_DIVISION = 16
PLACES_GOING_DOWN = 2
TOP_DIVISION = 1


class Movement(StrEnum):
    UP = "up"
    STAYS = "stays"
    DOWN = "down"


class Earned(NamedTuple):
    """What the last edition gives a player for the next."""

    tier: int  # They play in this one, or fill a vacancy higher up.
    is_relegated: bool = False  # Then they fill none.


class Seated(NamedTuple):
    entrant_id: int
    division: int
    rating: int


def tier_of(division: int) -> int:
    return division.bit_length()


def divisions_in(tier: int) -> range:
    """As many as it can have."""
    return range(2 ** (tier - 1), 2**tier)


def tiers_for(players: int) -> int:
    return tier_of(max(1, ceil(players / LARGEST_DIVISION)))


def movement_of(place: int, players: int, division: int, lowest_division: int, *, has_scored: bool) -> Movement:
    """For a place, from 1, among a division's `players`."""
    if place == 1 and has_scored:
        return Movement.STAYS if division == TOP_DIVISION else Movement.UP
    has_tier_below = tier_of(division) < tier_of(lowest_division)
    return Movement.DOWN if has_tier_below and place > players - PLACES_GOING_DOWN else Movement.STAYS


def earned_by(division: int, movement: Movement) -> Earned:
    steps = {Movement.UP: -1, Movement.STAYS: 0, Movement.DOWN: 1}
    return Earned(tier_of(division) + steps[movement], movement is Movement.DOWN)


def draw(best_first: Sequence[tuple[int, Earned | None]]) -> dict[int, int]:
    """Each entrant's division. They come as near to equal in size as what has been earned allows."""
    if not best_first:
        return {}
    usual_size = len(best_first) / ceil(len(best_first) / LARGEST_DIVISION)
    left, divisions = dict(best_first), dict[int, int]()
    for tier in count(1):
        if len(left) <= LARGEST_DIVISION * len(divisions_in(tier)) and tier >= tiers_for(len(best_first)):
            return divisions | _dealt(list(left), tier)
        chosen = {each for each, earned in left.items() if earned and earned.tier <= tier}
        vacancies = ceil(usual_size * len(divisions_in(tier))) - len(chosen)
        may_move_up = [
            each for each, earned in left.items() if each not in chosen and not (earned and earned.is_relegated)
        ]
        chosen.update(may_move_up[: max(0, vacancies)])
        divisions |= _dealt([each for each in left if each in chosen], tier)
        left = {each: earned for each, earned in left.items() if each not in chosen}
    raise AssertionError("the tiers have no end")


def _dealt(entrant_ids: Sequence[int], tier: int) -> dict[int, int]:
    """In turn, like cards, so that a tier's divisions are equally strong."""
    divisions = divisions_in(tier)[: ceil(len(entrant_ids) / LARGEST_DIVISION)]
    return dict(zip(entrant_ids, cycle(divisions), strict=False))


def division_for_latecomer(sizes: Mapping[int, int]) -> int:
    """The lowest with room. A tier is added only once all are full, since it makes the way to the top longer."""
    lowest_tier = max(tiers_for(sum(sizes.values()) + 1), tier_of(max(sizes, default=TOP_DIVISION)))
    for tier in range(lowest_tier, 0, -1):
        with_room = [each for each in divisions_in(tier) if sizes.get(each, 0) < LARGEST_DIVISION]
        if in_use := [each for each in with_room if each in sizes]:
            return min(in_use, key=lambda each: sizes[each])
        if with_room:
            return with_room[0]
    raise AssertionError("the tiers hold everybody")


def seat_by_rating(seated: Sequence[Seated], latecomer: Seated) -> dict[int, int]:
    """For a first edition, which ratings must decide however early anybody came. Returns the divisions that change.

    `latecomer` has the division with room. They take the seat of the weakest in each tier above that, if they are
    stronger, and whoever gives way does the same in the next tier.
    """
    changes, moving = {}, latecomer
    for tier in range(1, tier_of(latecomer.division)):
        in_tier = [each for each in seated if tier_of(each.division) == tier]
        weakest = min(in_tier, key=lambda each: (each.rating, -each.entrant_id), default=None)
        if weakest and weakest.rating < moving.rating:
            changes[moving.entrant_id], moving = weakest.division, weakest
    return changes | {moving.entrant_id: latecomer.division}
