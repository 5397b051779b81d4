"""Who waits for an opponent, and whom players do not want to meet. A `digest` is a keyed hash of a player's id."""

import sqlalchemy as sa

from db.core.columns import Id, key, metadata, of_a_game, of_a_player, required

offers = sa.Table(
    "offers",
    metadata,
    key("player_id", Id, of_a_player()),
    required("serial", sa.BigInteger),  # It tells an offer from one that has replaced it.
    required("digest", sa.Text),
    required("rating", sa.Integer),
    required("created_at", sa.BigInteger),
    required("searching_until", sa.BigInteger),  # 0 for one that only waits to be taken.
    required("channel_id", sa.BigInteger),
    sa.Column("guild_id", sa.BigInteger),
    sa.Column("screen", sa.JSON(none_as_null=True)),  # The reply token of the message that says "searching".
    sa.Index("offers_by_rating", "rating"),
    sa.Index("offers_by_age", "created_at"),
    sa.Index("offers_by_search", "searching_until"),
)

blocks = sa.Table(
    "blocks",
    metadata,
    key("player_id", sa.BigInteger, of_a_player()),
    key("digest", sa.Text),  # So that being forgotten lifts no block.
    sqlite_with_rowid=False,
)

reports = sa.Table(
    "reports",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("reporter_id", sa.BigInteger, of_a_player()),
    required("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE", name="fk_reports_reported")),
    required("reason", sa.Text),
    required("created_at", sa.BigInteger),
    sa.Index("reports_by_reporter", "reporter_id"),
    sa.Index("reports_by_player", "player_id"),
)
