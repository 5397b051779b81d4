"""A secret for each player, from which their one-off aliases are made."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

players = sa.table("players", sa.column("id", sa.BigInteger), sa.column("alias_key", sa.BigInteger))


def upgrade() -> None:
    op.add_column("players", sa.Column("alias_key", sa.BigInteger(), server_default="0", nullable=False))
    connection = op.get_bind()
    player_ids = connection.scalars(sa.select(players.c.id))
    if keys := [{"player": player_id, "alias_key": secrets.randbits(63)} for player_id in player_ids]:
        connection.execute(players.update().where(players.c.id == sa.bindparam("player")), keys)
