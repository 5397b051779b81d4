"""Where a player's live games are: their slots, their channels, and which was played last."""

from bot.game.errors import NextStep
from bot.game.match.match import Match
from bot.game.match.states import Seat
from bot.i18n.messages import Message
from bot.service.core.actor import NO_CHANNEL, Actor
from bot.service.core.errors import TooManyGames
from db.play.records import LiveSeat, Profile
from db.play.tables import DAILY_SLOT

MAX_LIVE_GAMES = DAILY_SLOT


class Seating:
    __slots__ = ()
    actor: Actor
    profile: Profile

    def seats_here(self) -> list[LiveSeat]:
        """The last played comes first."""
        here = [seat for seat in self.profile.live if seat.channel_id == self.actor.channel_id]
        return sorted(here, key=lambda seat: -seat.focused_at)

    def blocking_seat(self) -> LiveSeat | None:
        """The live game that keeps another solo or computer game from starting in this channel."""
        return next((seat for seat in self.seats_here() if seat.holds_channel), None)

    def new_seat(self, slot: int | None = None, *, freed: LiveSeat | None = None) -> Seat:
        if slot is None:
            taken = {seat.slot for seat in self.profile.live if seat != freed}
            slot = next((slot for slot in range(MAX_LIVE_GAMES) if slot not in taken), None)
        if slot is None:
            limit = Message("You have as many live games as are allowed: {limit}.", limit=MAX_LIVE_GAMES)
            raise TooManyGames(limit, NextStep.LIST_GAMES)
        return self._seat(slot)

    def seat_without_slot(self) -> Seat:
        return self._seat(None)

    def focused(self, match: Match) -> Match:
        """Makes `match` the last played, if it shares this channel with another."""
        if not match.status.is_over and any(seat.game_id == match.id for seat in self.seats_here()[1:]):
            return self.brought_here(match)
        return match

    def brought_here(self, match: Match) -> Match:
        actor = self.actor
        seat = match.seat_of(actor.id)
        if actor.channel_id == NO_CHANNEL and match.seats[seat].channel_id != NO_CHANNEL:
            return match
        return match.with_seat(
            seat, channel_id=actor.channel_id, guild_id=actor.guild_id, focused_at=self._next_focus()
        )

    def _seat(self, slot: int | None) -> Seat:
        actor = self.actor
        return Seat(actor.id, actor.name, actor.channel_id, slot, self._next_focus(), guild_id=actor.guild_id)

    def _next_focus(self) -> int:
        return 1 + max((seat.focused_at for seat in self.seats_here()), default=0)
