"""Who waits for a rival, the hunts that stand in for one, and whom players do not want to meet.

A `digest` is a keyed hash of a player's id.
"""

import sqlalchemy as sa

from db.core.columns import Id, flag, key, metadata, of_a_game, of_a_player, required

offers = sa.Table(
    "offers",
    metadata,
    key("player_id", Id, of_a_player()),
    required("serial", sa.BigInteger),  # It tells an offer from one that has replaced it.
    required("digest", sa.Text),
    required("rating", sa.Integer),
    required("expires_at", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    sa.Column("guild_id", sa.BigInteger),
    sa.Column("screen", sa.JSON(none_as_null=True)),  # The reply token of the message that says "waiting".
)

# The hunts that a search may meet. Their shots and fleets stay with their games.
recordings = sa.Table(
    "recordings",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("seat", sa.SmallInteger),
    required("owner_id", sa.BigInteger, of_a_player()),
    required("digest", sa.Text),
    required("rating", sa.Integer),
    required("by_guest", sa.Boolean),
    required("recorded_at", sa.BigInteger),
    sa.Index("recordings_by_owner", "owner_id"),
    sa.Index("recordings_by_rating", "rating", "recorded_at"),
    sa.Index("recordings_by_age", "recorded_at"),
)

# Whose hunt a game was played against. It outlasts that hunt's own game.
recorded_duels = sa.Table(
    "recorded_duels",
    metadata,
    key("game_id", Id, of_a_game()),
    required("source_game_id", sa.BigInteger),
    required("source_seat", sa.SmallInteger),
    sa.Column("owner_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    required("shown_as", sa.Text),
    required("recorded_at", sa.BigInteger),
    sa.Column("rating", sa.Integer),
    required("own_shots", sa.SmallInteger),
    required("level", sa.Text),  # Of the computer, which fires the rest.
    required("is_shared", sa.Boolean),  # Otherwise the lobby chose it.
    sa.Column("outcome", sa.Text),  # For the recording, once the duel is over.
    flag("owner_knows"),
    sa.Index("recorded_duels_by_source", "source_game_id", "source_seat"),
    sa.Index("recorded_duels_by_owner", "owner_id", "outcome"),
)

# The messages in Discord that keep a shared hunt's tally.
tally_messages = sa.Table(
    "tally_messages",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("message_id", sa.BigInteger),
    required("seat", sa.SmallInteger),
    required("channel_id", sa.BigInteger),
    sa.Column("guild_id", sa.BigInteger),
    required("pressed_at", sa.BigInteger),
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
