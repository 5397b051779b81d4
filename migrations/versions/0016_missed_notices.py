"""Who is to be asked whether they want DMs."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("players", sa.Column("missed_a_notice", sa.Boolean(), server_default=sa.false(), nullable=False))
