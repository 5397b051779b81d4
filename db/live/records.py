"""A game's public messages, and the tokens that reach them, as plain records."""

from typing import NamedTuple


class Post(NamedTuple):
    game_id: int
    message_id: int
    channel_id: int
    is_board: bool
    seat: int | None = None  # Whom it notified.
    progress: str = ""  # Of the game, when it did.
    news: str = ""
    guild_id: int | None = None


class PrivateBoard(NamedTuple):
    game_id: int
    player_id: int
    progress: str  # Of the game, as this message shows it.
    token: "ReplyToken"


class ReplyToken(NamedTuple):
    token: str
    expires_at: int
    channel_id: int
    message_id: int = 0  # The message that it can change.
    pressed: bool = False  # It is from a press on that message, rather than from posting it.

    def __repr__(self) -> str:
        return f"ReplyToken(expires_at={self.expires_at})"  # The token is a secret.
