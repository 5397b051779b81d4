"""Server settings, bans and standard-board standings."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
DAY_S = 86_400
RESULTS_AT_ONCE = 200_000  # Keeps each statement far from PostgreSQL's time limit.

# Every result in a server, with its season. `age` is 1 for a player's latest there in that season.
RESULTS = """
CREATE TEMPORARY TABLE results_0004 AS
SELECT *, row_number() OVER (PARTITION BY guild_id, season, player_id ORDER BY ended_at DESC, game_id DESC) AS age
FROM (
    SELECT g.guild_id, b.player_id, b.game_id, b.seat, b.ended_at, g.opponent,
        coalesce((SELECT max(s.number) FROM seasons s WHERE s.guild_id = g.guild_id AND s.started_at <= b.ended_at), 1)
            AS season,
        CASE WHEN g.winner = b.seat THEN 1 ELSE 0 END AS won,
        CASE WHEN g.winner = b.seat AND g.ending = 'sunk' THEN 1 ELSE 0 END AS sank_all,
        g.rows = 10 AND g.cols = 10 AND g.fleet = 'classic' AND g.turns = 'alternate' AND NOT g.spacing AS standard
    FROM games g JOIN boards b ON b.game_id = g.id
    WHERE g.status = 'finished' AND g.guild_id IS NOT NULL AND b.player_id + 0 IS NOT NULL
) AS results
"""

# An admin may have erased a player's earlier games, so only as many of the latest count as the totals still hold.
DAILY_TOTALS = """
CREATE TEMPORARY TABLE totals_0004 AS
SELECT r.guild_id, r.season, r.opponent, r.player_id, r.ended_at / 86400 AS day,
    sum(r.won) AS wins, sum(1 - r.won) AS losses, max(r.won * r.ended_at) AS won_at,
    sum((SELECT count(*) FROM shots s WHERE s.game_id = r.game_id AND s.seat = r.seat)) AS guesses,
    sum(CASE WHEN r.sank_all = 1 THEN 17 ELSE (
        SELECT count(*) FROM ships h CROSS JOIN cells_0004 c CROSS JOIN shots s
        WHERE h.game_id = r.game_id AND h.seat = 1 - r.seat AND c.step < h.length
            AND s.game_id = r.game_id AND s.seat = r.seat
            AND s.cell = h.cell + c.step * CASE WHEN h.vertical THEN 10 ELSE 1 END
    ) END) AS hits
FROM results_0004 r
WHERE r.player_id % {parts} = {part} AND r.standard AND r.age <= (
    SELECT t.wins + t.losses FROM standings t
    WHERE t.guild_id = r.guild_id AND t.season = r.season AND t.period = 'all' AND t.opponent = 'any'
        AND t.player_id = r.player_id
)
GROUP BY r.guild_id, r.season, r.opponent, r.player_id, r.ended_at / 86400
"""

BY_OPPONENT = """
INSERT INTO standard_standings
SELECT guild_id, season, period, opponent, player_id, sum(wins), sum(losses), sum(guesses), sum(hits), max(won_at)
FROM totals_0004 t JOIN periods_0004 p ON p.day = t.day
GROUP BY guild_id, season, period, opponent, player_id
"""

AGAINST_ANYONE = """
INSERT INTO standard_standings
SELECT guild_id, season, period, 'any', player_id, sum(wins), sum(losses), sum(guesses), sum(hits), max(won_at)
FROM totals_0004 t JOIN periods_0004 p ON p.day = t.day
GROUP BY guild_id, season, period, player_id
"""


def upgrade() -> None:
    _create_server_tables()
    _create_standings_tables()
    _fill_standard_standings()
    op.create_index("standard_standings_by_player", "standard_standings", ["player_id"])


def _create_server_tables() -> None:
    op.create_table(
        "servers",
        sa.Column("guild_id", ID, autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("recap", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("hour", sa.SmallInteger()),
        sa.Column("timezone", sa.Text()),
        sa.Column("style", sa.Text()),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("standard_only", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("language", sa.Text()),
        sa.Column("locale", sa.Text()),
        sa.Column("role_pinged_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("guild_id", name="pk_servers"),
    )
    op.create_table(
        "bans",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("banned_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "digest", name="pk_bans"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_bans_players", ondelete="SET NULL"),
        sqlite_with_rowid=False,
    )
    op.create_index("bans_by_player", "bans", ["player_id"])
    op.create_table(
        "recaps",
        sa.Column("guild_id", ID, autoincrement=False, nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("begun_at", sa.BigInteger(), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_recaps"),
    )


def _create_standings_tables() -> None:
    op.create_table(
        "standard_standings",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("opponent", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("guesses", sa.Integer(), nullable=False),
        sa.Column("hits", sa.Integer(), nullable=False),
        sa.Column("won_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "season", "period", "opponent", "player_id", name="pk_standard_standings"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_standard_standings_players", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rating_changes",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("before", sa.Integer(), nullable=False),
        sa.Column("after", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_rating_changes"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_rating_changes_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_rating_changes_players", ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )
    op.create_index("rating_changes_by_player", "rating_changes", ["player_id"])
    op.create_table(
        "traces",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_traces"),
        sqlite_with_rowid=False,
    )


def _fill_standard_standings() -> None:
    if op.get_bind().scalar(sa.text("SELECT 1 FROM standings LIMIT 1")) is None:
        return
    op.execute("CREATE TEMPORARY TABLE cells_0004 (step INTEGER PRIMARY KEY)")
    op.execute("INSERT INTO cells_0004 VALUES (0), (1), (2), (3), (4)")
    op.execute(RESULTS)
    _name_the_periods()
    results = op.get_bind().scalar(sa.text("SELECT count(*) FROM results_0004"))
    parts = (results // RESULTS_AT_ONCE) | 1  # An odd number, since most Discord ids are even.
    for part in range(parts):
        for statement in (DAILY_TOTALS.format(parts=parts, part=part), BY_OPPONENT, AGAINST_ANYONE):
            op.execute(statement)
        op.execute("DROP TABLE totals_0004")
    for table in ("cells", "results", "periods"):
        op.execute(f"DROP TABLE {table}_0004")


def _name_the_periods() -> None:
    """In Python, since the two databases format dates differently and an older SQLite has no ISO weeks."""
    connection = op.get_bind()
    op.execute("CREATE TEMPORARY TABLE periods_0004 (day BIGINT, period TEXT, PRIMARY KEY (day, period))")
    periods = [
        {"day": day, "period": datetime.fromtimestamp(day * DAY_S, UTC).strftime(pattern)}
        for day in connection.scalars(sa.text("SELECT DISTINCT ended_at / 86400 FROM results_0004"))
        for pattern in ("all", "%Y-%m", "%G-W%V")
    ]
    if periods:
        connection.execute(sa.text("INSERT INTO periods_0004 VALUES (:day, :period)"), periods)
