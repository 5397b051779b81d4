"""Bots, their boards on the ladder, and each version's totals."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "bots",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=True),
        sa.Column("secret_hash", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("boards_begun", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_bots_players", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["owner_id"], ["players.id"], name="fk_bots_owner", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", name="pk_bots"),
    )
    op.create_index("bots_by_owner", "bots", ["owner_id"])
    op.create_index("bots_by_secret", "bots", ["secret_hash"], unique=True)
    op.create_table(
        "ladder_runs",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("boards", sa.Integer(), nullable=False),
        sa.Column("guesses", sa.Integer(), nullable=False),
        sa.Column("squares", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_ladder_runs_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "version", name="pk_ladder_runs"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ladder_boards",
        sa.Column("game_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("guesses", sa.SmallInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_ladder_boards_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_ladder_boards_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", name="pk_ladder_boards"),
    )
    op.create_index("ladder_boards_by_bot", "ladder_boards", ["player_id", "game_id", "version", "guesses"])
