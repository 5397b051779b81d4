"""What the players of a duel or a party say to each other."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "reactions",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("reaction", sa.Text(), nullable=False),
        sa.Column("said_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_reactions_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_reactions_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "player_id", "number", name="pk_reactions"),
    )
    op.create_index("reactions_by_player", "reactions", ["player_id"])
    op.create_index("reactions_by_time", "reactions", ["said_at"])
