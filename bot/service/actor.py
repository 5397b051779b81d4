"""Who is asking, and what they get back."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.view import MatchView


class Actor(NamedTuple):
    id: int
    name: str
    channel_id: int
    guild_id: int | None = None
    interaction_id: int | None = None  # A move that carries one is applied once, however often it arrives.


class Style(StrEnum):
    TEXT = "text"
    PICTURE = "picture"
    EMOJI = "emoji"


class Snapshot(NamedTuple):
    """A match as the actor may see it, and how they like to see it."""

    view: MatchView
    style: Style = Style.TEXT
