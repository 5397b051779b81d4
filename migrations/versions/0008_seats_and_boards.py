"""Kinds of players, occupants and ranks of seats, a game's visibility, and a public board for each channel."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

LOCAL_PLAYER = 1


def upgrade() -> None:
    op.add_column("players", sa.Column("kind", sa.Text(), nullable=False, server_default="discord"))
    op.execute(f"UPDATE players SET kind = 'local' WHERE id = {LOCAL_PLAYER}")
    _describe_seats()
    _store_visibility()
    _move_boards_to_posts()


def _describe_seats() -> None:
    op.add_column("boards", sa.Column("occupant", sa.Text(), nullable=False, server_default="person"))
    op.add_column("boards", sa.Column("rank", sa.SmallInteger()))
    second_seat_of = "seat = 1 AND player_id IS NULL AND game_id IN (SELECT id FROM games WHERE {})"
    against_the_computer = second_seat_of.format("opponent <> 'duel'")
    unanswered = second_seat_of.format("status = 'challenge' OR ending IN ('withdrawn', 'expired')")
    op.execute(f"UPDATE boards SET occupant = 'computer' WHERE {against_the_computer}")
    op.execute(f"UPDATE boards SET occupant = 'open' WHERE {unanswered}")
    op.execute(
        "UPDATE boards SET rank = CASE WHEN seat = games.winner THEN 1 ELSE 2 END "
        "FROM games WHERE games.id = boards.game_id AND games.winner IS NOT NULL"
    )


def _store_visibility() -> None:
    """A public game was seen where it was played. None was ever meant for the world."""
    op.add_column("games", sa.Column("visibility", sa.SmallInteger(), nullable=False, server_default="0"))
    op.execute("UPDATE games SET visibility = 1 WHERE public")
    op.execute("ALTER TABLE games DROP COLUMN public")


def _move_boards_to_posts() -> None:
    op.add_column("posts", sa.Column("guild_id", sa.BigInteger()))
    op.execute(
        "INSERT INTO posts (game_id, message_id, channel_id, is_board, moment, news) "
        "SELECT id, message_id, message_channel_id, TRUE, '', '' FROM games WHERE message_id IS NOT NULL "
        "ON CONFLICT DO NOTHING"
    )
    op.execute(
        "UPDATE posts SET guild_id = "
        "CASE WHEN games.message_channel_id = posts.channel_id THEN games.message_guild_id ELSE games.guild_id END "
        "FROM games WHERE games.id = posts.game_id"
    )
    for column in ("message_channel_id", "message_id", "message_guild_id"):
        op.execute(f"ALTER TABLE games DROP COLUMN {column}")
