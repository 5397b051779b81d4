"""Duels at one's own pace, the lobby, invitations and parties."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "blocks",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_blocks_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "digest", name="pk_blocks"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "invitations",
        sa.Column("secret_hash", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_invitations_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_invitations_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("secret_hash", name="pk_invitations"),
    )
    op.create_index("invitations_by_game", "invitations", ["game_id"])
    op.create_index("invitations_by_player", "invitations", ["player_id"])

    op.create_table(
        "meeting_points",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_meeting_points_games", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("name", name="pk_meeting_points"),
    )
    op.create_index("meeting_points_by_game", "meeting_points", ["game_id"])

    op.create_table(
        "offers",
        sa.Column(
            "player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False, nullable=False
        ),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("searching_until", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("screen", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_offers_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", name="pk_offers"),
    )
    op.create_index("offers_by_age", "offers", ["created_at"])
    op.create_index("offers_by_rating", "offers", ["rating"])
    op.create_index("offers_by_search", "offers", ["searching_until"])

    op.create_table(
        "private_boards",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("moment", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("pressed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_private_boards_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_private_boards_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_private_boards"),
    )
    op.create_index("private_boards_by_player", "private_boards", ["player_id"])

    op.create_table(
        "reports",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("reporter_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_reports_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_reports_reported", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["reporter_id"], ["players.id"], name="fk_reports_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "reporter_id", name="pk_reports"),
    )
    op.create_index("reports_by_player", "reports", ["player_id"])
    op.create_index("reports_by_reporter", "reports", ["reporter_id"])

    op.create_table(
        "party_shots",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("round", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("cell", sa.SmallInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_id", "seat"], ["boards.game_id", "boards.seat"], name="fk_party_shots_boards", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "round", "seat", name="pk_party_shots"),
        sqlite_with_rowid=False,
    )
    op.add_column("boards", sa.Column("by_link", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("boards", sa.Column("has_left", sa.Boolean(), server_default=sa.false(), nullable=False))

    op.add_column("games", sa.Column("origin_kind", sa.Text(), server_default="chosen", nullable=False))
    op.add_column("games", sa.Column("pace", sa.Text(), server_default="live", nullable=False))
    op.add_column("games", sa.Column("ahead", sa.Text(), server_default="", nullable=False))

    op.add_column("players", sa.Column("handle", sa.BigInteger(), server_default="0", nullable=False))
    op.add_column("players", sa.Column("shows_name", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_index(
        "guests", "players", ["id"], sqlite_where=sa.text("kind = 'guest'"), postgresql_where=sa.text("kind = 'guest'")
    )
    op.create_index("players_by_handle", "players", ["handle"])

    op.add_column("servers", sa.Column("lobby", sa.Boolean(), server_default=sa.true(), nullable=False))
    op.add_column("servers", sa.Column("web_leaderboard", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("servers", sa.Column("monthly_seasons", sa.Boolean(), server_default=sa.false(), nullable=False))
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    handle = "abs(random() % 281474976710656)" if is_sqlite else "floor(random() * 281474976710656)"
    op.execute(f"UPDATE players SET handle = {handle}")
