"""Server settings, bans and standard-board standings."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("guild_id", ID, autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("recap", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("hour", sa.SmallInteger()),
        sa.Column("timezone", sa.Text()),
        sa.Column("style", sa.Text()),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("standard_only", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("language", sa.Text()),
        sa.Column("locale", sa.Text()),
        sa.Column("role_pinged_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("guild_id", name="pk_servers"),
    )
    op.create_table(
        "bans",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("banned_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "digest", name="pk_bans"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_bans_players", ondelete="SET NULL"),
        sqlite_with_rowid=False,
    )
    op.create_index("bans_by_player", "bans", ["player_id"])
