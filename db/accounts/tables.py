"""Links and sessions of the site, and who is looking at it. Only the hash of a secret is stored."""

import sqlalchemy as sa

from db.core.columns import key, metadata, of_a_player, required

web_keys = sa.Table(
    "web_keys",
    metadata,
    key("secret_hash", sa.Text),
    required("kind", sa.Text),  # A link, or the session that it was exchanged for.
    required("player_id", sa.BigInteger, of_a_player()),
    sa.Column("guild_id", sa.BigInteger),  # Where the link was asked for, which is where results count.
    sa.Column("locale", sa.Text),
    sa.Column("game_id", sa.BigInteger),  # The game that a link opens.
    required("expires_at", sa.BigInteger),
    sa.Index("web_keys_by_player", "player_id"),
    sa.Index("web_keys_by_expiry", "expires_at"),
)

web_watchers = sa.Table(
    "web_watchers",
    metadata,
    key("player_id", sa.BigInteger, of_a_player()),
    key("game_id", sa.BigInteger),
    key("process_id", sa.BigInteger),
    required("expires_at", sa.BigInteger),  # Renewed while the page is open, so a killed process silences nobody.
)
