"""Jobs, notices, preferences, and several games in a channel."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_columns()
    _allow_several_games_in_a_channel()
    _create_jobs()
    _create_what_jobs_work_with()
    op.execute("UPDATE players SET style_chosen = TRUE WHERE style <> 'text'")
    op.execute("UPDATE games SET message_guild_id = guild_id WHERE message_id IS NOT NULL")
    op.execute(
        "INSERT INTO jobs (kind, key, due_at, guild_id, payload, game_id, serial, attempts) "
        "SELECT 'clock', CAST(id AS TEXT), due_at, COALESCE(guild_id, 0), '{}', id, 0, 0 "
        "FROM games WHERE due_at IS NOT NULL"
    )


def _add_columns() -> None:
    added = {
        "players": [_flag("style_chosen"), *(sa.Column(name, sa.Text) for name in ("notices", "language", "locale"))],
        "games": [sa.Column("message_guild_id", sa.BigInteger), sa.Column("tournament_id", sa.BigInteger)],
        "boards": [sa.Column("channel_guild_id", sa.BigInteger), *map(_flag, ("arranged", "called", "holds_channel"))],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)


def _allow_several_games_in_a_channel() -> None:
    op.execute(
        "UPDATE boards SET channel_guild_id = (SELECT guild_id FROM games WHERE id = game_id), "
        "holds_channel = (SELECT opponent NOT IN ('duel', 'daily') FROM games WHERE id = game_id) "
        "WHERE slot IS NOT NULL"
    )
    op.drop_index("one_live_game_per_channel", "boards")
    _partial_index("one_live_game_per_channel", "boards", ["player_id", "channel_id"], "holds_channel", unique=True)


def _create_jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("payload", sa.JSON, nullable=False),
        sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
        sa.Column("game_id", sa.BigInteger, _of_a_game()),
        sa.Column("serial", sa.BigInteger, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_index("jobs_by_time", "jobs", ["due_at"])
    _partial_index("jobs_by_player", "jobs", ["player_id"], "player_id IS NOT NULL")
    _partial_index("jobs_by_game", "jobs", ["game_id"], "game_id IS NOT NULL")


def _create_what_jobs_work_with() -> None:
    op.create_table(
        "posts",
        _id_key("game_id", _of_a_game()),
        _id_key("message_id"),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        _flag("is_board"),
        sa.Column("seat", sa.SmallInteger),
        sa.Column("moment", sa.Text, nullable=False),
        sa.Column("news", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "reply_tokens",
        _id_key("game_id", _of_a_game()),
        _id_key("channel_id"),
        _id_key("message_id"),
        _flag("pressed"),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    row_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table("erasures", sa.Column("game_id", row_id, _of_a_game(), primary_key=True, autoincrement=False))


def _flag(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _id_key(name: str, *references: sa.ForeignKey) -> sa.Column[Any]:
    return sa.Column(name, sa.BigInteger, *references, primary_key=True, autoincrement=False)


def _of_a_game() -> sa.ForeignKey:
    return sa.ForeignKey("games.id", ondelete="CASCADE")


def _partial_index(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    op.create_index(name, table, columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))
