"""Offers and reports as plain records."""

from typing import Any, NamedTuple


class OfferRow(NamedTuple):
    player_id: int
    serial: int
    digest: str
    rating: int
    created_at: int
    searching_until: int
    channel_id: int
    guild_id: int | None
    screen: list[Any] | None = None


class Reported(NamedTuple):
    """All the reports against one player for one reason."""

    player_id: int
    name: str
    handle: int
    reason: str
    reporters: int
    last_at: int
