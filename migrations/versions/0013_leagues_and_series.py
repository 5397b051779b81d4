"""Leagues, series of tournaments, and champions' roles."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "fixtures",
        sa.Column("tournament_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("division", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("entrant_0", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("entrant_1", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("done_0", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("done_1", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("winning_seat", sa.SmallInteger(), nullable=True),
        sa.Column("guesses", sa.SmallInteger(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_fixtures_tournaments", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("tournament_id", "division", "entrant_0", "entrant_1", name="pk_fixtures"),
    )
    op.create_index("fixtures_by_game", "fixtures", ["game_id"])

    op.create_table(
        "role_holders",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("role_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_role_holders_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "role_id", name="pk_role_holders"),
    )
    op.create_index("role_holders_by_role", "role_holders", ["role_id"])

    op.add_column("entrants", sa.Column("division", sa.SmallInteger(), nullable=True))

    op.add_column("tournaments", sa.Column("pace", sa.Text(), server_default="live", nullable=False))
    op.add_column("tournaments", sa.Column("repeat", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("tournaments", sa.Column("edition", sa.Integer(), server_default="0", nullable=False))
    op.add_column("tournaments", sa.Column("divisions", sa.SmallInteger(), server_default="0", nullable=False))
    op.add_column("tournaments", sa.Column("role_id", sa.BigInteger(), nullable=True))
    op.add_column("tournaments", sa.Column("event_id", sa.BigInteger(), nullable=True))
    op.add_column("tournaments", sa.Column("closed", sa.Boolean(), server_default=sa.false(), nullable=False))
