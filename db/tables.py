"""The whole schema: importing this puts every table of `db/schema/` into `metadata`."""

from db.schema import reviews, servers, tournaments, training, web  # noqa: F401
from db.schema.columns import Id, metadata
from db.schema.games import DAILY_SLOT, boards, games, players, ships, shots
from db.schema.jobs import installation, jobs, receipts
from db.schema.standings import puzzles, ratings, seasons, standings

__all__ = [
    "DAILY_SLOT",
    "DATA_TABLES",
    "Id",
    "boards",
    "games",
    "installation",
    "metadata",
    "players",
    "puzzles",
    "ratings",
    "receipts",
    "seasons",
    "ships",
    "shots",
    "standings",
]

DATA_TABLES = [table for table in metadata.sorted_tables if table not in (installation, jobs)]
"""A database with no row in these holds nothing of any player's."""
