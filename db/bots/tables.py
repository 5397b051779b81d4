"""Bots, and their results on the ladder. A bot is also a row of `players`, and its boards are ordinary games."""

import sqlalchemy as sa

from db.core.columns import Id, key, metadata, of_a_game, of_a_player, required

bots = sa.Table(
    "bots",
    metadata,
    key("player_id", Id, of_a_player()),
    # None for one that the host has made.
    sa.Column("owner_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE", name="fk_bots_owner")),
    sa.Column("secret_hash", sa.Text),  # Of its token. None once that is revoked.
    required("version", sa.Integer),  # From 1. Each fresh start begins the next.
    required("boards_begun", sa.BigInteger),  # Of two requests that deal at once, only one finds it unchanged.
    required("created_at", sa.BigInteger),
    sa.Index("bots_by_owner", "owner_id"),
    sa.Index("bots_by_secret", "secret_hash", unique=True),
)

# Each version's running totals, so that the ladder counts no boards. They outlast those boards.
ladder_runs = sa.Table(
    "ladder_runs",
    metadata,
    key("player_id", sa.BigInteger, of_a_player()),
    key("version", sa.Integer),
    required("started_at", sa.BigInteger),
    required("boards", sa.Integer),
    required("guesses", sa.Integer),
    required("squares", sa.Integer),
    sqlite_with_rowid=False,
)

ladder_boards = sa.Table(
    "ladder_boards",
    metadata,
    key("game_id", Id, of_a_game()),
    required("player_id", sa.BigInteger, of_a_player()),
    required("version", sa.Integer),
    required("guesses", sa.SmallInteger),  # As they count.
    sa.Index("ladder_boards_by_bot", "player_id", "game_id", "version", "guesses"),
)
