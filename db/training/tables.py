"""Rated puzzles and achievements."""

from typing import Any

import sqlalchemy as sa

from db.core.columns import Id, key, metadata, of_a_seat, partial_index, required


def _player(kind: Any = sa.BigInteger) -> sa.Column[Any]:
    return key("player_id", kind, sa.ForeignKey("players.id", ondelete="CASCADE"))


rated_puzzles = sa.Table(
    "rated_puzzles",
    metadata,
    key("id", Id),  # A hash of the position, so that one which is found twice is stored once.
    required("position", sa.Text),
    required("theme", sa.Text),
    required("points", sa.Double),
    required("deviation", sa.Double),
    sa.Index("rated_puzzles_by_points", "points"),
)

solvers = sa.Table(
    "solvers",
    metadata,
    _player(Id),
    required("points", sa.Double),
    required("deviation", sa.Double),
    required("tries", sa.Integer),
    required("solved", sa.Integer),
    required("streak", sa.Integer),
)

puzzle_tries = sa.Table(
    "puzzle_tries",
    metadata,
    _player(),
    key("puzzle_id", sa.BigInteger, sa.ForeignKey("rated_puzzles.id")),
    sa.Column("answered_at", sa.BigInteger),
    sa.Column("cell", sa.SmallInteger),  # None for a puzzle that is open, or was given up.
    sa.Column("change", sa.SmallInteger),  # Of the player's rating.
    partial_index("one_open_puzzle", "player_id", where="answered_at IS NULL", unique=True),
    sqlite_with_rowid=False,
)

# The shot of a review that a typed answer is meant for, until the player turns to a rated puzzle.
open_retries = sa.Table(
    "open_retries",
    metadata,
    _player(Id),
    required("game_id", sa.BigInteger),
    required("number", sa.SmallInteger),
)

puzzle_standings = sa.Table(
    "puzzle_standings",
    metadata,
    key("guild_id", sa.BigInteger),
    key("season", sa.Integer),
    _player(),
    required("points", sa.Integer),
    required("tries", sa.Integer),
    required("rated_at", sa.BigInteger),  # Of the last try in this server.
    sa.Index("puzzle_standings_by_player", "player_id"),
    sqlite_with_rowid=False,
)

achievements = sa.Table(
    "achievements",
    metadata,
    _player(),
    key("name", sa.Text),
    sa.Column("earned_in", sa.BigInteger),  # The id of the game or of the rated puzzle.
    required("earned_at", sa.BigInteger),
    sqlite_with_rowid=False,
)

# The players whose past games have been searched for achievements.
achievement_scans = sa.Table("achievement_scans", metadata, _player(Id))


reviews = sa.Table(
    "reviews",
    metadata,
    key("game_id", sa.BigInteger),
    key("seat", sa.SmallInteger),  # Who fired.
    required("summary", sa.Text),  # JSON, short enough to read for many games at once.
    required("details", sa.Text),  # JSON, with every shot.
    of_a_seat(),
)
