"""The ways to a challenge or a party, besides its message."""

import sqlalchemy as sa

from db.core.columns import key, metadata, of_a_game, of_a_player, required

invitations = sa.Table(
    "invitations",
    metadata,
    key("secret_hash", sa.Text),
    required("game_id", sa.BigInteger, of_a_game()),
    required("player_id", sa.BigInteger, of_a_player()),
    required("created_at", sa.BigInteger),
    sa.Index("invitations_by_player", "player_id"),
    sa.Index("invitations_by_game", "game_id"),
)

# The latest open challenge for each channel and set of terms, or the party that gathers in an Activity.
meeting_points = sa.Table(
    "meeting_points",
    metadata,
    key("name", sa.Text),
    required("game_id", sa.BigInteger, of_a_game()),
    sa.Index("meeting_points_by_game", "game_id"),
)
