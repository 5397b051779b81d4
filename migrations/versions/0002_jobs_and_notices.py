"""Jobs, notices, preferences, and several games in a channel."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
