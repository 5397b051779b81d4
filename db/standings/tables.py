"""Running totals, ratings, seasons and daily boards."""

import sqlalchemy as sa

from db.core.columns import flag, key, metadata, required

standings = sa.Table(
    "standings",
    metadata,
    key("guild_id", sa.BigInteger),
    key("season", sa.Integer),
    key("period", sa.Text),
    key("opponent", sa.Text),
    key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    required("wins", sa.Integer),
    sa.Column("practice_wins", sa.Integer, nullable=False, server_default="0"),
    required("losses", sa.Integer),
    required("guesses", sa.Integer),
    required("hits", sa.Integer),
    required("winning_guesses", sa.Integer),
    required("streak", sa.Integer),
    required("won_at", sa.BigInteger),
    sa.Column("best", sa.SmallInteger),
    required("best_at", sa.BigInteger),
    sa.Index("standings_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# The same totals over games on the standard board alone. Only the ranking by wins needs them.
standard_standings = sa.Table(
    "standard_standings",
    metadata,
    key("guild_id", sa.BigInteger),
    key("season", sa.Integer),
    key("period", sa.Text),
    key("opponent", sa.Text),
    key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    required("wins", sa.Integer),
    sa.Column("practice_wins", sa.Integer, nullable=False, server_default="0"),
    required("losses", sa.Integer),
    required("guesses", sa.Integer),
    required("hits", sa.Integer),
    required("won_at", sa.BigInteger),
    sa.Index("standard_standings_by_player", "player_id"),
    sqlite_with_rowid=False,
)

seasons = sa.Table(
    "seasons",
    metadata,
    key("guild_id", sa.BigInteger),
    key("number", sa.Integer),  # Season 1 needs no row.
    required("started_at", sa.BigInteger),
)

ratings = sa.Table(
    "ratings",
    metadata,
    key("guild_id", sa.BigInteger),
    key("season", sa.Integer),
    key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    required("mu", sa.Double),
    required("sigma", sa.Double),
    required("duels", sa.Integer),
    flag("sure"),
    required("rated_at", sa.BigInteger),
    sa.Index("ratings_by_player", "player_id"),
    sqlite_with_rowid=False,
)

rating_changes = sa.Table(
    "rating_changes",
    metadata,
    key("game_id", sa.BigInteger, sa.ForeignKey("games.id", ondelete="CASCADE")),
    key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    required("before", sa.Integer),
    required("after", sa.Integer),
    flag("taken_back"),  # While the rival is banned.
    sa.Index("rating_changes_by_player", "player_id"),
    sqlite_with_rowid=False,
)

usage_marks = sa.Table(
    "traces",
    metadata,
    key("digest", sa.Text),  # A keyed hash of something that happened, which names nobody.
    required("times", sa.Integer),
    required("expires_at", sa.BigInteger),
    sqlite_with_rowid=False,
)

dailies = sa.Table(
    "puzzles",
    metadata,
    key("day", sa.Integer),
    required("layout", sa.Text),
    required("par", sa.SmallInteger),
)
