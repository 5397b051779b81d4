"""What a party knows of its evening: earlier points, who waits, and who was removed."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "party_attendees",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=True),
        sa.Column("by_link", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_party_attendees_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_party_attendees_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_party_attendees"),
    )
    op.create_index("party_attendees_by_player", "party_attendees", ["player_id"])
