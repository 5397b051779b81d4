"""Each server's settings, bans and latest recap."""

import sqlalchemy as sa

from db.core.columns import Id, flag, key, metadata, required

servers = sa.Table(
    "servers",
    metadata,
    key("guild_id", Id),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("recap", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("hour", sa.SmallInteger),
    sa.Column("timezone", sa.Text),
    sa.Column("style", sa.Text),
    sa.Column("role_id", sa.BigInteger),
    sa.Column("standard_only", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("language", sa.Text),
    sa.Column("locale", sa.Text),
    sa.Column("role_pinged_at", sa.BigInteger),
    sa.Column("lobby", sa.Boolean, nullable=False, server_default=sa.true()),
    flag("web_leaderboard"),
    flag("monthly_seasons"),
)

bans = sa.Table(
    "bans",
    metadata,
    key("guild_id", sa.BigInteger),
    key("digest", sa.Text),  # A keyed hash of the server and the player, so that being forgotten lifts no ban.
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    required("banned_at", sa.BigInteger),
    sa.Index("bans_by_player", "player_id"),
    sqlite_with_rowid=False,
)

recaps = sa.Table(  # Each server's latest.
    "recaps",
    metadata,
    key("guild_id", Id),
    required("day", sa.Integer),
    required("streak", sa.Integer),
    required("begun_at", sa.BigInteger),
    required("settled", sa.Boolean),  # False from the first attempt until Discord has answered one.
)
