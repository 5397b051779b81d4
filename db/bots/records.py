"""Bots and their results as plain records."""

from typing import NamedTuple

from db.play.records import StoredPlayer


class StoredBot(NamedTuple):
    player: StoredPlayer
    owner_id: int | None
    version: int
    boards_begun: int
    has_token: bool
    is_banned: bool  # Itself, or through its owner.


class RunRow(NamedTuple):
    """One version of one bot."""

    player_id: int
    version: int
    started_at: int
    boards: int = 0
    guesses: int = 0
    squares: int = 0


class BoardResult(NamedTuple):
    game_id: int
    guesses: int
