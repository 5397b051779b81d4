"""The whole schema: importing this puts every feature's tables into `metadata`."""

from importlib import import_module

from db.core.columns import metadata
from db.jobs.tables import installation, jobs

for feature in (
    "play",
    "live",
    "accounts",
    "standings",
    "servers",
    "tournaments",
    "training",
    "duels",
    "lobby",
    "party",
    "bots",
):
    import_module(f"db.{feature}.tables")

SCHEMA = metadata

DATA_TABLES = [table for table in SCHEMA.sorted_tables if table not in (installation, jobs)]
"""A database with no row in these holds nothing of any player's."""
