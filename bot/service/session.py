"""One attempt at one player's request: read, decide, save, and start over if someone else wrote first."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match import Match
from bot.game.states import Seat
from bot.game.view import view_of
from bot.service.actor import Actor, Snapshot, Style
from bot.service.computer import Computer
from bot.service.errors import AlreadyApplied, Busy, NoGame, TooManyGames
from bot.service.store import MAX_ATTEMPTS, Revision, Store
from db.errors import Conflict
from db.receipts import has_receipt, write_once
from db.records import LiveSeat, Profile
from db.tables import DAILY_SLOT

MAX_LIVE_GAMES = DAILY_SLOT


@dataclass(slots=True)
class Session:
    store: Store
    actor: Actor
    profile: Profile

    @staticmethod
    async def open(store: Store, actor: Actor) -> "Session":
        return Session(store, actor, await store.profile(actor.id))

    def seats_here(self) -> list[LiveSeat]:
        """The one that typed commands reach comes first. There are two only beside a daily puzzle."""
        here = [seat for seat in self.profile.live if seat.channel_id == self.actor.channel_id]
        return sorted(here, key=lambda seat: -seat.focused_at)

    def blocking_seat(self) -> LiveSeat | None:
        """The live game that keeps another from starting in this channel."""
        return next((seat for seat in self.seats_here() if seat.slot != DAILY_SLOT), None)

    def new_seat(self, slot: int | None = None, *, freed: LiveSeat | None = None) -> Seat:
        if slot is None:
            taken = {seat.slot for seat in self.profile.live if seat != freed}
            slot = next((slot for slot in range(MAX_LIVE_GAMES) if slot not in taken), None)
        if slot is None:
            raise TooManyGames(
                f"You have {MAX_LIVE_GAMES} live games, the most allowed. Finish one first: see `/games`."
            )
        return Seat(self.actor.id, self.actor.name, self.actor.channel_id, slot, self._next_focus())

    async def find(self, game_id: int) -> Match:
        version = next((seat.version for seat in self.profile.live if seat.game_id == game_id), None)
        if match := await self.store.load(game_id, version):
            return match
        raise NoGame("That game no longer exists. Start another with `/start`.")

    async def own(self, game_id: int | None = None) -> tuple[Match, int]:
        """The actor's match and seat: the one named, or else the live one in this channel."""
        if game_id is None:
            if not (here := self.seats_here()):
                elsewhere = ", or bring one here with `/games`" if self.profile.live else ""
                raise NoGame(f"You have no live game in this channel. Start one with `/start`{elsewhere}.")
            game_id = here[0].game_id
        match = await self.find(game_id)
        return match, match.seat_of(self.actor.id)

    def in_front(self, match: Match) -> Match:
        """Makes `match` the one that typed commands reach, if it shares this channel with another."""
        if any(seat.game_id == match.id for seat in self.seats_here()[1:]):
            return self.brought_here(match)
        return match

    def brought_here(self, match: Match) -> Match:
        seat = match.seat_of(self.actor.id)
        return match.with_seat(seat, channel_id=self.actor.channel_id, focused_at=self._next_focus())

    async def save(self, *revisions: Revision, others: dict[int, str] | None = None) -> Snapshot:
        """Returns the last match as the actor sees it. `others` are the names of more people who sit at it."""
        actor = self.actor
        names = (others or {}) | ({actor.id: actor.name} if actor.name != self.profile.name else {})
        return self.snapshot(await self.store.save(revisions, names, actor.interaction_id))

    def write(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """For what is stored outside any match."""
        return write_once(self.store.database, self.actor.interaction_id, self.store.now())

    def snapshot(self, match: Match) -> Snapshot:
        return Snapshot(view_of(match, match.seat_of(self.actor.id)), Style(self.profile.style))

    def _next_focus(self) -> int:
        return 1 + max((seat.focused_at for seat in self.seats_here()), default=0)


@dataclass(frozen=True)
class UseCases:
    """What every group of use cases works with."""

    store: Store
    computer: Computer
    queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)


Group = TypeVar("Group", bound=UseCases)
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def use_case(
    attempt: Callable[Concatenate[Group, Session, Arguments], Awaitable[Answer]],
) -> Callable[Concatenate[Group, Actor, Arguments], Coroutine[Any, Any, Answer]]:
    """Callers pass an Actor, and the method gets a fresh Session for each attempt.

    One player's requests run in order of arrival. That only saves retries: versions and constraints keep them right.
    """

    @wraps(attempt)
    async def run(self: Group, actor: Actor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        async with self.queues.setdefault(actor.id, asyncio.Lock()):
            for _ in range(MAX_ATTEMPTS):
                try:
                    return await attempt(self, await Session.open(self.store, actor), *args, **kwargs)
                except Conflict:
                    if actor.interaction_id and await has_receipt(self.store.database, actor.interaction_id):
                        raise AlreadyApplied from None
        raise Busy

    return run
