"""Tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("best_of", sa.SmallInteger(), nullable=False),
        sa.Column("turn_s", sa.Integer(), nullable=False),
        sa.Column("boards", sa.SmallInteger(), nullable=False),
        sa.Column("lasts_s", sa.Integer(), nullable=False),
        sa.Column("starts_at", sa.BigInteger()),
        sa.Column("ends_at", sa.BigInteger()),
        sa.Column("bracket", sa.JSON()),
        sa.Column("champion_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
    )
    op.create_index("tournaments_by_server", "tournaments", ["guild_id", "id"])
    op.create_table(
        "entrants",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("tournament_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("is_out", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("seed", sa.SmallInteger()),
        sa.Column("played", sa.SmallInteger(), nullable=False),
        sa.Column("sunk", sa.SmallInteger(), nullable=False),
        sa.Column("guesses", sa.Integer(), nullable=False),
        sa.Column("last_sunk_at", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger()),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_entrants_tournaments", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_entrants_players", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_entrants"),
    )
    op.create_index("one_entry_per_player", "entrants", ["tournament_id", "player_id"], unique=True)
    known = sa.text("player_id IS NOT NULL")
    op.create_index("entrants_by_player", "entrants", ["player_id"], sqlite_where=known, postgresql_where=known)
