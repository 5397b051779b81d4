"""Who is paired with whom. Waiting for an opponent is an offer, and no match exists until it is taken."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

SEARCHING_S = 60  # For this long somebody who has pressed the button is taken to be looking at their screen.
OFFER_LIFE_S = 3 * 86_400
NEAR, WIDER_PER_S, WIDEST_AFTER_S = 200, 5, 180  # Rating points.
SEEN_LATELY_COSTS, AN_HOURS_WAIT_IS_WORTH = 300, 10
READY_WITHIN_S, TURN_S = 60, 120
ABANDONED_FOR_FREE, FIRST_WAIT_S, LONGEST_WAIT_S = 2, 300, 86_400


@dataclass(frozen=True, slots=True)
class Offer:
    player_id: int
    rating: int
    created_at: int
    searching_until: int = 0

    def is_searching(self, now: int) -> bool:
        return now < self.searching_until


AnyOffer = TypeVar("AnyOffer", bound=Offer)


def suit_each_other(one: Offer, other: Offer, now: int) -> bool:
    waited_s = now - min(one.created_at, other.created_at)
    return waited_s >= WIDEST_AFTER_S or abs(one.rating - other.rating) <= NEAR + WIDER_PER_S * waited_s


def best_for(seeker: Offer, offers: Iterable[AnyOffer], recent_rivals: Sequence[int], now: int) -> AnyOffer | None:
    """Somebody who is there now, or else the best mix of a near rating, a new face and a long wait."""

    def cost(offer: Offer) -> tuple[bool, float]:
        met = SEEN_LATELY_COSTS * recent_rivals.count(offer.player_id)
        waited = AN_HOURS_WAIT_IS_WORTH * (now - offer.created_at) / 3600
        return not offer.is_searching(now), abs(offer.rating - seeker.rating) + met - waited

    return min((offer for offer in offers if suit_each_other(seeker, offer, now)), key=cost, default=None)


def wait_after_abandoning(games: int) -> int:
    """Seconds from the last of them. A dead battery costs nothing, and a habit ever more."""
    beyond = games - ABANDONED_FOR_FREE
    return min(FIRST_WAIT_S << (beyond - 1), LONGEST_WAIT_S) if beyond > 0 else 0
