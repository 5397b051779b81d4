"""A party is a row of `games`, with seats and ships like any other. Only its shots and its evening differ."""

import sqlalchemy as sa

from db.core.columns import flag, key, metadata, of_a_game, of_a_player, of_a_seat, required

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


# Each party has its own copy, so it changes under that party's version and needs no earlier party.
party_attendees = sa.Table(
    "party_attendees",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("player_id", sa.BigInteger, of_a_player()),
    required("role", sa.Text),
    sa.Column("points", sa.Integer),  # From the evening's earlier parties.
    flag("by_link"),
    sa.Index("party_attendees_by_player", "player_id"),
)
