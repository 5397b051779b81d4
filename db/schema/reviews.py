"""Reviews that have been computed."""

import sqlalchemy as sa

from db.schema.columns import key, metadata, of_a_board, required

reviews = sa.Table(
    "reviews",
    metadata,
    key("game_id", sa.BigInteger),
    key("seat", sa.SmallInteger),  # Who fired.
    required("summary", sa.Text),  # JSON, short enough to read for many games at once.
    required("details", sa.Text),  # JSON, with every shot.
    of_a_board(),
)
