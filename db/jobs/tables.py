"""What keeps an installation running."""

import sqlalchemy as sa

from db.core.columns import Id, key, metadata, of_a_game, partial_index, required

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


jobs = sa.Table(
    "jobs",
    metadata,
    key("kind", sa.Text),
    key("key", sa.Text),
    required("due_at", sa.BigInteger),
    required("guild_id", sa.BigInteger),  # Its shard delivers the job. Outside servers it is 0, as in Discord.
    required("payload", sa.JSON),
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    sa.Column("game_id", sa.BigInteger, of_a_game()),
    required("serial", sa.BigInteger),  # Random. It tells a job from one that has replaced it.
    required("attempts", sa.Integer),
    sa.Index("jobs_by_time", "due_at"),
    partial_index("jobs_by_player", "player_id", where="player_id IS NOT NULL"),
    partial_index("jobs_by_game", "game_id", where="game_id IS NOT NULL"),
)


# While a player cannot be shown their game, their clock stands still.
holds = sa.Table(
    "holds",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("seat", sa.SmallInteger),
    key("cause", sa.Text),
    required("turn", sa.Text),
    required("since", sa.BigInteger),
    required("until", sa.BigInteger),
    required("spent_s", sa.Integer),
)

# Games that belong to nobody any more, and wait to be deleted in batches.
erasures = sa.Table("erasures", metadata, key("game_id", Id, of_a_game()))
