"""Running totals, ratings, seasons and daily puzzles."""

import sqlalchemy as sa

from db.schema.columns import key, metadata, required

standings = sa.Table(
    "standings",
    metadata,
    key("guild_id", sa.BigInteger),
    key("season", sa.Integer),
    key("period", sa.Text),
    key("opponent", sa.Text),
    key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    required("wins", sa.Integer),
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
    required("rated_at", sa.BigInteger),
    sa.Index("ratings_by_player", "player_id"),
    sqlite_with_rowid=False,
)

puzzles = sa.Table(
    "puzzles",
    metadata,
    key("day", sa.Integer),
    required("layout", sa.Text),
    required("par", sa.SmallInteger),
)
