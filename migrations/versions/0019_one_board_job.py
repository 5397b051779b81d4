"""One kind of job redraws the public message of a match, a party or a tournament."""

from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.execute("UPDATE jobs SET kind = 'board' WHERE kind = 'party board'")
    op.execute("UPDATE holds SET cause = 'board' WHERE cause = 'party board'")
    op.execute("UPDATE jobs SET kind = 'board', key = 'tournament:' || key WHERE kind = 'tournament standing'")
