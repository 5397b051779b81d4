"""Where a player's live games are: their slots, their channels, and what is on screen in each."""

from functools import partial
from typing import Any

from bot.game.errors import NextStep
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.core.errors import NoGame, TooManyGames
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch
from bot.service.core.periods import DAY_S
from bot.service.core.views import NO_CHANNEL, Channel, Presence
from bot.service.play.choosing import GAME
from db.play.on_screen import store_on_screen
from db.play.records import LiveSeat, OnScreen, Playable, Profile
from db.play.tables import DAILY_SLOT

MAX_LIVE_GAMES = DAILY_SLOT
OTHER_PLAYABLES_KEPT_S = 7 * DAY_S


class Seating:
    __slots__ = ()
    actor: Actor
    profile: Profile

    @property
    def on_screen(self) -> OnScreen | None:
        return self.profile.on_screen.get(self.actor.channel_id)

    def noting(self, playable: Playable, now: int, keeps_calls: bool) -> list[SideEffect]:
        """The write that puts `playable` on screen in this channel, if one is needed."""
        before, actor = self.on_screen, self.actor
        is_there = before is not None and before.playable == playable and (keeps_calls or not before.interrupted)
        if is_there or actor.channel_id == NO_CHANNEL:
            return []
        place: dict[str, Any] = {"player_id": actor.id, "channel_id": actor.channel_id}
        return [partial(store_on_screen, **place, shown=OnScreen(playable, now), stale_channel_ids=self._left(now))]

    def _left(self, now: int) -> list[int]:
        """Channels with no game for a command to stray into, and nothing else that may still want one."""
        in_use = {self.actor.channel_id, *(seat.channel_id for seat in self.profile.live)}
        return [
            channel_id
            for channel_id, shown in self.profile.on_screen.items()
            if channel_id not in in_use and (shown.playable.kind == GAME or now - shown.at > OTHER_PLAYABLES_KEPT_S)
        ]

    def no_game_here(self) -> NoGame:
        next_step = NextStep.START_OR_FETCH_GAME if self.profile.live else NextStep.START_GAME
        return NoGame(Message("You have no live game in this channel."), next_step)

    def seats_here(self) -> list[LiveSeat]:
        """The last played comes first."""
        here = [seat for seat in self.profile.live if seat.channel_id == self.actor.channel_id]
        return sorted(here, key=lambda seat: -seat.focused_at)

    def blocking_seat(self) -> LiveSeat | None:
        """The live game that keeps another solo or computer game from starting in this channel."""
        return next((seat for seat in self.seats_here() if seat.holds_channel), None)

    def new_presence(self, slot: int | None = None, *, freed: LiveSeat | None = None) -> Presence:
        return self.presence_here(free_slot(self.profile, freed) if slot is None else slot)

    def presence_here(self, slot: int | None = None) -> Presence:
        return presence_in(self.actor.channel, self.profile, slot)

    def focused(self, match: HostedMatch) -> HostedMatch:
        """Makes `match` the last played, if it shares this channel with another."""
        if not match.status.is_over and any(seat.game_id == match.id for seat in self.seats_here()[1:]):
            return self.brought_here(match)
        return match

    def brought_here(self, match: HostedMatch) -> HostedMatch:
        seat, here = match.seat_of(self.actor.id), self.presence_here()
        if here.channel_id == NO_CHANNEL and match.presences[seat].channel_id != NO_CHANNEL:
            return match
        return match.with_presence(seat, channel=here.channel, focused_at=here.focused_at)


def presence_in(channel: Channel, profile: Profile, slot: int | None) -> Presence:
    """As the game that the player last played there."""
    latest = max((seat.focused_at for seat in profile.live if seat.channel_id == channel.id), default=0)
    return Presence(channel, slot, latest + 1)


def free_slot(profile: Profile, freed: LiveSeat | None = None) -> int:
    staying = [seat for seat in profile.live if seat != freed]
    counted = [seat for seat in staying if seat.counts_to_limit]
    free = set(range(MAX_LIVE_GAMES)) - {seat.slot for seat in staying}
    if free and len(counted) < MAX_LIVE_GAMES:
        return min(free)
    limit = Message("You have as many live games as are allowed: {limit}.", limit=MAX_LIVE_GAMES)
    raise TooManyGames(limit, NextStep.LIST_GAMES)
