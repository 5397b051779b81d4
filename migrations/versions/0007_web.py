"""The web board."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "web_keys",
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger()),
        sa.Column("locale", sa.Text()),
        sa.Column("game_id", sa.BigInteger()),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_web_keys_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("secret_hash", name="pk_web_keys"),
    )
    op.create_index("web_keys_by_player", "web_keys", ["player_id"])
    op.create_index("web_keys_by_expiry", "web_keys", ["expires_at"])
    op.create_table(
        "web_watchers",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("process_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_web_watchers_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "game_id", "process_id", name="pk_web_watchers"),
    )
