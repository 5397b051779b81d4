"""What a player last had on screen."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "on_screen",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("thing_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.SmallInteger(), nullable=False),
        sa.Column("shown_at", sa.BigInteger(), nullable=False),
        sa.Column("interrupted", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_on_screen_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "channel_id", name="pk_on_screen"),
        sqlite_with_rowid=False,
    )
    # The live game that was played last in each channel, where that is known.
    op.execute(
        "INSERT INTO on_screen (player_id, channel_id, kind, thing_id, number, shown_at) "
        "SELECT player_id, channel_id, 'game', game_id, 0, 0 FROM boards AS own "
        "WHERE player_id IS NOT NULL AND channel_id <> 0 AND ended_at IS NULL AND NOT EXISTS ("
        "SELECT 1 FROM boards AS other WHERE other.player_id = own.player_id AND other.ended_at IS NULL "
        "AND other.channel_id = own.channel_id AND other.game_id <> own.game_id AND other.focused_at >= own.focused_at)"
    )
