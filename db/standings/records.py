"""What the standings are made of, as plain records."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Result(NamedTuple):
    """One player's share of a finished game."""

    guild_id: int | None
    player_id: int
    opponent: str
    periods: tuple[str, ...]
    won: bool
    guesses: int
    hits: int
    sets_record: bool
    at: int
    is_practice: bool = False


class Skill(NamedTuple):
    """A stored duel rating."""

    mu: float
    sigma: float
    duels: int = 0
    sure: bool = False


class RatedDuel(NamedTuple):
    game_id: int
    guild_id: int
    player_ids: Sequence[int]  # Those whose ratings it moves. A winner comes first.
    at: int


@dataclass(frozen=True)
class Totals:
    wins: int = 0
    losses: int = 0
    guesses: int = 0
    hits: int = 0
    winning_guesses: int = 0
    streak: int = 0
    best: int | None = None
    practice_wins: int = 0
    mu: float | None = None  # The duel rating.
    sure: bool = False
    duels: int = 0
    points: int = 0  # The puzzle rating.
    tries: int = 0


class Ranked(NamedTuple):
    place: int
    player_id: int
    name: str
    totals: Totals
    handle: int = 0
    shows_name: bool = False


class MemberRecord(NamedTuple):
    """One player's season in a server."""

    player_id: int
    name: str
    wins: int
    losses: int
    guesses: int
    hits: int
    practice_wins: int
    best: int | None
    rating: float | None
    rated_duels: int


class Page(NamedTuple):
    rows: list[Ranked]
    number: int
    players: int
    own: Ranked | None


# Keys of the totals that span every server, season, period or opponent.
EVERYWHERE, LIFETIME, ALL_TIME, ANYONE = 0, 0, "all", "any"


HOST = 0  # In place of a server, for the rating that the lobby's games move.


class RatingChange(NamedTuple):
    before: int
    after: int
