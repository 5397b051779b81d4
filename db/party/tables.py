"""A party is a row of `games`, with seats and ships like any other. Only its shots differ."""

import sqlalchemy as sa

from db.core.columns import key, metadata, of_a_seat

party_shots = sa.Table(
    "party_shots",
    metadata,
    key("game_id", sa.BigInteger),
    key("round", sa.SmallInteger),
    key("seat", sa.SmallInteger),
    sa.Column("cell", sa.SmallInteger),  # None where that seat missed the round.
    of_a_seat(),
    sqlite_with_rowid=False,
)
