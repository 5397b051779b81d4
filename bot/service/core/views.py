"""What a front end may know of a hosted match: its view, and where each seat is played. None holds a hidden ship."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.match.view import History, MatchView

NO_CHANNEL = 0  # For a front end without channels. Games there block nothing, and none is moved there.


class Channel(NamedTuple):
    id: int
    guild_id: int | None = None


class Presence(NamedTuple):
    """Where one seat is played. The computer's has no channel, nor has any before acceptance or after the end."""

    channel: Channel | None = None  # Where this player's typed commands reach the match.
    slot: int | None = None  # Which of the player's limited places for live games it takes up.
    focused_at: int = 0  # Highest for the game that this player last played in that channel.
    # It has become this player's turn since they last chose a game in that channel, or it has ended unseen.
    awaits_attention: bool = False

    @property
    def channel_id(self) -> int | None:
        return self.channel.id if self.channel else None


NOWHERE = Presence()


@dataclass(frozen=True, slots=True)
class HostedView(MatchView):
    guild_id: int | None = None
    presences: tuple[Presence, ...] = ()

    @property
    def channel_id(self) -> int | None:
        """Where the viewer plays."""
        return self.presences[self.seat].channel_id


@dataclass(frozen=True, slots=True)
class HostedHistory(History):
    view: HostedView
