"""Rated puzzles and achievements. No game is read here: each player's are searched when first needed."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "rated_puzzles",
        _required("id", ID),
        _required("position", sa.Text()),
        _required("theme", sa.Text()),
        _required("points", sa.Double()),
        _required("deviation", sa.Double()),
        sa.PrimaryKeyConstraint("id", name="pk_rated_puzzles"),
    )
    op.create_index("rated_puzzles_by_points", "rated_puzzles", ["points"])
    op.create_table(
        "solvers",
        _required("player_id", ID),
        _required("points", sa.Double()),
        _required("deviation", sa.Double()),
        _required("tries", sa.Integer()),
        _required("solved", sa.Integer()),
        _required("streak", sa.Integer()),
        *_keys("solvers", "player_id"),
    )
    op.create_table(
        "puzzle_tries",
        _required("player_id", sa.BigInteger()),
        _required("puzzle_id", sa.BigInteger()),
        sa.Column("answered_at", sa.BigInteger()),
        sa.Column("cell", sa.SmallInteger()),
        sa.Column("change", sa.SmallInteger()),
        *_keys("puzzle_tries", "player_id", "puzzle_id"),
        sa.ForeignKeyConstraint(["puzzle_id"], ["rated_puzzles.id"], name="fk_puzzle_tries_rated_puzzles"),
        sqlite_with_rowid=False,
    )
    is_open = sa.text("answered_at IS NULL")
    op.create_index(
        "one_open_puzzle", "puzzle_tries", ["player_id"], unique=True, sqlite_where=is_open, postgresql_where=is_open
    )
    op.create_table(
        "open_retries",
        _required("player_id", ID),
        _required("game_id", sa.BigInteger()),
        _required("number", sa.SmallInteger()),
        *_keys("open_retries", "player_id"),
    )
    op.create_table(
        "puzzle_standings",
        _required("guild_id", sa.BigInteger()),
        _required("season", sa.Integer()),
        _required("player_id", sa.BigInteger()),
        _required("points", sa.Integer()),
        _required("tries", sa.Integer()),
        _required("rated_at", sa.BigInteger()),
        *_keys("puzzle_standings", "guild_id", "season", "player_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("puzzle_standings_by_player", "puzzle_standings", ["player_id"])
    op.create_table(
        "achievements",
        _required("player_id", sa.BigInteger()),
        _required("name", sa.Text()),
        sa.Column("earned_in", sa.BigInteger()),
        _required("earned_at", sa.BigInteger()),
        *_keys("achievements", "player_id", "name"),
        sqlite_with_rowid=False,
    )
    op.create_table("achievement_scans", _required("player_id", ID), *_keys("achievement_scans", "player_id"))


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, autoincrement=False, nullable=False)


def _keys(table: str, *primary: str) -> tuple[sa.Constraint, ...]:
    """The primary key, and the foreign key that erases the rows with their player."""
    return (
        sa.PrimaryKeyConstraint(*primary, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=f"fk_{table}_players", ondelete="CASCADE"),
    )
