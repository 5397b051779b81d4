"""Who is asking, and what they get back."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.match.states import Person, PlayerKind
from bot.service.core.views import Channel, HostedView
from db.live.records import ReplyToken

LOCAL_PLAYER = 1  # Whoever plays without Discord. Far below any Discord id.


class Actor(NamedTuple):
    id: int
    name: str
    channel_id: int
    guild_id: int | None = None
    interaction_id: int | None = None  # A move that carries one is applied once, however often it arrives.
    locale: str | None = None
    token: ReplyToken | None = None  # Kept with a public game, for what has to be posted about it later.
    kind: PlayerKind = PlayerKind.DISCORD

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.kind)

    @property
    def channel(self) -> Channel:
        return Channel(self.channel_id, self.guild_id)


class Style(StrEnum):
    TEXT = "text"
    PICTURE = "picture"
    EMOJI = "emoji"


class NoticeMode(StrEnum):
    MENTION = "mention"
    DM = "dm"
    OFF = "off"


class Snapshot(NamedTuple):
    """A match as the actor may see it, and how they like to see it."""

    view: HostedView
    style: Style = Style.TEXT
