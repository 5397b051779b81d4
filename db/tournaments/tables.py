"""Tournaments and their entrants."""

import sqlalchemy as sa

from db.core.columns import Id, flag, key, metadata, of_a_player, partial_index, required

tournaments = sa.Table(
    "tournaments",
    metadata,
    key("id", Id),
    required("version", sa.Integer),
    required("guild_id", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    required("name", sa.Text),
    required("format", sa.Text),
    required("stage", sa.Text),
    required("rules", sa.JSON),
    required("best_of", sa.SmallInteger),
    required("turn_s", sa.Integer),
    required("boards", sa.SmallInteger),
    required("lasts_s", sa.Integer),
    sa.Column("starts_at", sa.BigInteger),
    sa.Column("ends_at", sa.BigInteger),
    sa.Column("bracket", sa.JSON(none_as_null=True)),  # Seeds, scores, games and threads. It names nobody.
    sa.Column("champion_id", sa.BigInteger),  # An entrant.
    sa.Column("pace", sa.Text, nullable=False, server_default="live"),
    sa.Column("repeat", sa.JSON(none_as_null=True)),
    sa.Column("edition", sa.Integer, nullable=False, server_default="0"),
    sa.Column("divisions", sa.SmallInteger, nullable=False, server_default="0"),
    sa.Column("role_id", sa.BigInteger),
    sa.Column("event_id", sa.BigInteger),
    flag("closed"),
    sa.Index("tournaments_by_server", "guild_id", "id"),
)

entrants = sa.Table(
    "entrants",
    metadata,
    key("id", Id),
    required("tournament_id", sa.BigInteger, sa.ForeignKey("tournaments.id", ondelete="CASCADE")),
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    flag("is_out"),
    sa.Column("seed", sa.SmallInteger),
    # The rest is for a race or a league.
    required("played", sa.SmallInteger),
    required("sunk", sa.SmallInteger),
    required("guesses", sa.Integer),
    required("last_sunk_at", sa.BigInteger),
    sa.Column("game_id", sa.BigInteger),
    sa.Column("division", sa.SmallInteger),  # In a league, like the next three.
    sa.Column("rating", sa.Integer),
    sa.Column("earned_tier", sa.SmallInteger),
    flag("is_relegated"),
    sa.Column("place", sa.SmallInteger),  # From here on, the final table. It is written once.
    sa.Column("movement", sa.Text),
    sa.Column("points", sa.JSON(none_as_null=True)),  # In a league that was played as duels.
    sa.Index("one_entry_per_player", "tournament_id", "player_id", unique=True),
    partial_index("entrants_by_player", "player_id", where="player_id IS NOT NULL"),
)


# Whom the bot has given a role. Asking Discord would need a privileged intent.
role_holders = sa.Table(
    "role_holders",
    metadata,
    key("player_id", sa.BigInteger, of_a_player()),
    key("role_id", sa.BigInteger),
    required("guild_id", sa.BigInteger),
    sa.Index("role_holders_by_role", "role_id"),
)
