"""The schema. Times are whole seconds since the Unix epoch, and rows, columns and cells count from 0."""

from typing import Any

import sqlalchemy as sa

DAILY_SLOT = 10  # Slots 0 to 9 hold a player's other live games.

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# SQLite's INTEGER has 64 bits, and under that name a primary key needs no separate index.
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(name: str, kind: Any, *constraints: sa.ForeignKey) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, nullable=False)


def _key(name: str, kind: Any, *constraints: sa.ForeignKey) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, primary_key=True, autoincrement=False)


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    return sa.Index(name, *columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def _of_a_board() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["game_id", "seat"], ["boards.game_id", "boards.seat"], ondelete="CASCADE")


players = sa.Table(
    "players",
    metadata,
    _key("id", Id),
    _required("name", sa.Text),
    sa.Column("style", sa.Text, nullable=False, server_default="text"),
)

games = sa.Table(
    "games",
    metadata,
    _key("id", Id),
    _required("version", sa.Integer),
    _required("opponent", sa.Text),
    _required("rows", sa.SmallInteger),
    _required("cols", sa.SmallInteger),
    _required("fleet", sa.Text),
    _required("origin", sa.SmallInteger),
    _required("turns", sa.Text),
    _required("spacing", sa.Boolean),
    _required("first_seat", sa.SmallInteger),
    sa.Column("guild_id", sa.BigInteger),
    _required("public", sa.Boolean),
    _required("salt", sa.Text),
    _required("status", sa.Text),
    sa.Column("ending", sa.Text),
    sa.Column("winner", sa.SmallInteger),
    _required("created_at", sa.BigInteger),
    sa.Column("turn_s", sa.Integer),
    sa.Column("deadline", sa.BigInteger),
    _required("reminded", sa.Boolean),
    sa.Column("due_at", sa.BigInteger),  # When the clock next has something to do here.
    sa.Column("message_channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("rematch_id", sa.BigInteger),
    sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false()),
    _partial_index("games_on_the_clock", "due_at", where="due_at IS NOT NULL"),
    _partial_index("duels_without_result", "created_at", where="status = 'void' AND opponent = 'duel'"),
)

boards = sa.Table(
    "boards",
    metadata,
    _key("game_id", sa.BigInteger, sa.ForeignKey("games.id", ondelete="CASCADE")),
    _key("seat", sa.SmallInteger),
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("slot", sa.SmallInteger),
    _required("focused_at", sa.Integer),
    _required("ready", sa.Boolean),
    _required("hinted", sa.Boolean),
    _required("aim", sa.Text),
    sa.Column("day", sa.Integer),
    sa.Column("ended_at", sa.BigInteger),
    sa.CheckConstraint(f"slot BETWEEN 0 AND {DAILY_SLOT}", name="slot"),
    _partial_index("one_live_game_per_slot", "player_id", "slot", where="slot IS NOT NULL", unique=True),
    _partial_index("one_live_game_per_channel", "player_id", "channel_id", where=f"slot < {DAILY_SLOT}", unique=True),
    _partial_index("one_try_per_day", "player_id", "day", where="day IS NOT NULL", unique=True),
    _partial_index("boards_by_player", "player_id", "ended_at", where="player_id IS NOT NULL"),
    sqlite_with_rowid=False,
)

ships = sa.Table(
    "ships",
    metadata,
    _key("game_id", sa.BigInteger),
    _key("seat", sa.SmallInteger),
    _key("number", sa.SmallInteger),
    _required("length", sa.SmallInteger),
    _required("cell", sa.SmallInteger),  # The top or left one, as row * cols + column.
    _required("vertical", sa.Boolean),
    _of_a_board(),
    sqlite_with_rowid=False,
)

shots = sa.Table(
    "shots",
    metadata,
    _key("game_id", sa.BigInteger),
    _key("seat", sa.SmallInteger),  # Who fired.
    _key("cell", sa.SmallInteger),
    _required("volley", sa.SmallInteger),
    _required("position", sa.SmallInteger),  # Within the volley.
    _of_a_board(),
    sqlite_with_rowid=False,
)

receipts = sa.Table(
    "receipts",
    metadata,
    _key("interaction_id", Id),
    _required("created_at", sa.BigInteger),
)

standings = sa.Table(
    "standings",
    metadata,
    _key("guild_id", sa.BigInteger),
    _key("season", sa.Integer),
    _key("period", sa.Text),
    _key("opponent", sa.Text),
    _key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    _required("wins", sa.Integer),
    _required("losses", sa.Integer),
    _required("guesses", sa.Integer),
    _required("hits", sa.Integer),
    _required("winning_guesses", sa.Integer),
    _required("streak", sa.Integer),
    _required("won_at", sa.BigInteger),
    sa.Column("best", sa.SmallInteger),
    _required("best_at", sa.BigInteger),
    sa.Index("standings_by_player", "player_id"),
    sqlite_with_rowid=False,
)

seasons = sa.Table(
    "seasons",
    metadata,
    _key("guild_id", sa.BigInteger),
    _key("number", sa.Integer),  # Season 1 needs no row.
    _required("started_at", sa.BigInteger),
)

ratings = sa.Table(
    "ratings",
    metadata,
    _key("guild_id", sa.BigInteger),
    _key("season", sa.Integer),
    _key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    _required("mu", sa.Double),
    _required("sigma", sa.Double),
    _required("duels", sa.Integer),
    _required("rated_at", sa.BigInteger),
    sa.Index("ratings_by_player", "player_id"),
    sqlite_with_rowid=False,
)

puzzles = sa.Table(
    "puzzles",
    metadata,
    _key("day", sa.Integer),
    _required("layout", sa.Text),
    _required("par", sa.SmallInteger),
)

installation = sa.Table(
    "installation",
    metadata,
    _key("name", sa.Text),
    _required("value", sa.Text),
)

DATA_TABLES = [table for table in metadata.sorted_tables if table is not installation]
"""A database with no row in these holds nothing of any player's."""
