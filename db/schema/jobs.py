"""What keeps an installation running."""

import sqlalchemy as sa

from db.schema.columns import Id, flag, key, metadata, partial_index, required

receipts = sa.Table(
    "receipts",
    metadata,
    key("interaction_id", Id),
    required("created_at", sa.BigInteger),
)

installation = sa.Table(
    "installation",
    metadata,
    key("name", sa.Text),
    required("value", sa.Text),
)


def _of_a_game() -> sa.ForeignKey:
    return sa.ForeignKey("games.id", ondelete="CASCADE")


jobs = sa.Table(
    "jobs",
    metadata,
    key("kind", sa.Text),
    key("key", sa.Text),
    required("due_at", sa.BigInteger),
    required("guild_id", sa.BigInteger),  # Its shard delivers the job. Outside servers it is 0, as in Discord.
    required("payload", sa.JSON),
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    sa.Column("game_id", sa.BigInteger, _of_a_game()),
    required("serial", sa.BigInteger),  # Random. It tells a job from one that has replaced it.
    required("attempts", sa.Integer),
    sa.Index("jobs_by_time", "due_at"),
    partial_index("jobs_by_player", "player_id", where="player_id IS NOT NULL"),
    partial_index("jobs_by_game", "game_id", where="game_id IS NOT NULL"),
)

# A game's public boards and notices, until they are stale and removed.
posts = sa.Table(
    "posts",
    metadata,
    key("game_id", sa.BigInteger, _of_a_game()),
    key("message_id", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    flag("is_board"),
    sa.Column("seat", sa.SmallInteger),  # Whom it notified.
    required("moment", sa.Text),
    required("news", sa.Text),
    sqlite_with_rowid=False,
)

# While its token lives, an interaction can post and edit where the bot has no permission.
reply_tokens = sa.Table(
    "reply_tokens",
    metadata,
    key("game_id", sa.BigInteger, _of_a_game()),
    key("channel_id", sa.BigInteger),
    key("message_id", sa.BigInteger),  # The message that the token can change, or 0.
    flag("pressed"),  # The token is from a press on that message, rather than from posting it.
    required("token", sa.Text),
    required("expires_at", sa.BigInteger),
)

# Games that belong to nobody any more, and wait to be deleted in batches.
erasures = sa.Table("erasures", metadata, key("game_id", Id, _of_a_game()))
