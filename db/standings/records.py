"""What the standings are made of, as plain records."""

from collections.abc import Callable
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


class Skill(NamedTuple):
    mu: float
    sigma: float


class RatedDuel(NamedTuple):
    game_id: int
    guild_id: int
    winner_id: int
    loser_id: int
    at: int
    day_started_at: int
    daily_limit: int
    initial: Skill
    rate: Callable[[Skill, Skill], tuple[Skill, Skill]]  # Winner and loser, before and after.


@dataclass(frozen=True)
class Totals:
    wins: int = 0
    losses: int = 0
    guesses: int = 0
    hits: int = 0
    winning_guesses: int = 0
    streak: int = 0
    best: int | None = None
    ordinal: float | None = None
    duels: int = 0
    points: int = 0  # The puzzle rating.
    tries: int = 0


class Ranked(NamedTuple):
    place: int
    player_id: int
    name: str
    totals: Totals


class Page(NamedTuple):
    rows: list[Ranked]
    number: int
    players: int
    own: Ranked | None


# Keys of the totals that span every server, season, period or opponent.
EVERYWHERE, LIFETIME, ALL_TIME, ANYONE = 0, 0, "all", "any"


class RatingChange(NamedTuple):
    before: int
    after: int
