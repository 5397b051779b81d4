"""A game's public messages, the tokens that reach them, and its players' reactions."""

import sqlalchemy as sa

from db.core.columns import flag, key, metadata, of_a_game, of_a_player, required

# A game's public boards and notices, until they are stale and removed.
posts = sa.Table(
    "posts",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("message_id", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    flag("is_board"),
    sa.Column("seat", sa.SmallInteger),  # Whom it notified.
    required("moment", sa.Text),  # The game's progress, as the message shows it.
    required("news", sa.Text),
    sa.Column("guild_id", sa.BigInteger),
    sqlite_with_rowid=False,
)


# While its token lives, an interaction can post and edit where the bot has no permission.
reply_tokens = sa.Table(
    "reply_tokens",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("channel_id", sa.BigInteger),
    key("message_id", sa.BigInteger),  # The message that the token can change, or 0.
    flag("pressed"),  # The token is from a press on that message, rather than from posting it.
    required("token", sa.Text),
    required("expires_at", sa.BigInteger),
)


# The private message on which a player last saw a game that others move in too.
private_boards = sa.Table(
    "private_boards",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("player_id", sa.BigInteger, of_a_player()),
    required("moment", sa.Text),  # The game's progress, as the message shows it.
    required("token", sa.Text),
    required("expires_at", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    required("message_id", sa.BigInteger),
    required("pressed", sa.Boolean),
    sa.Index("private_boards_by_player", "player_id"),
)


# No part of the game itself, so that a reaction changes no version and a shot reads none.
reactions = sa.Table(
    "reactions",
    metadata,
    key("game_id", sa.BigInteger, of_a_game()),
    key("player_id", sa.BigInteger, of_a_player()),
    key("number", sa.Integer),  # Counts that player's reactions in that game.
    required("reaction", sa.Text),
    required("said_at", sa.BigInteger),
    sa.Index("reactions_by_player", "player_id"),
    sa.Index("reactions_by_time", "said_at"),
)
