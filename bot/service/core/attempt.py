"""One attempt at one player's request: read, decide, save, and start over if someone else wrote first."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import NextStep
from bot.game.match.states import Person, Visibility
from bot.game.match.view import view_of
from bot.i18n.messages import Message
from bot.service.core.actor import NO_CHANNEL, Actor, Snapshot, Style
from bot.service.core.errors import AlreadyApplied, Busy, NoGame, WhichGame
from bot.service.core.events import Consequence
from bot.service.core.hosted import HostedMatch, hosted_view
from bot.service.core.preferences import style_of
from bot.service.core.store import MAX_ATTEMPTS, Revision, Store
from bot.service.play.choosing import LOOKING, Purpose, Seated, awaits_attention, candidates
from bot.service.play.computer import Computer
from bot.service.play.seating import Seating
from db.accounts.players import update_player
from db.core.errors import Conflict
from db.core.receipts import has_receipt
from db.core.records import Job
from db.live.posts import store_token
from db.play.records import Profile


@dataclass(slots=True)
class Attempt(Seating):
    store: Store
    actor: Actor
    profile: Profile
    style: Style = Style.TEXT

    @staticmethod
    async def open(store: Store, actor: Actor) -> "Attempt":
        profile = await store.profile(actor.id)
        store.languages[actor.id] = profile.language
        return Attempt(store, actor, profile, style_of(profile, await store.servers.settings(actor.guild_id)))

    async def find(self, game_id: int) -> HostedMatch:
        version = next((seat.version for seat in self.profile.live if seat.game_id == game_id), None)
        if match := await self.store.load(game_id, version):
            return match
        raise NoGame(Message("That game no longer exists."), NextStep.START_GAME)

    async def own(self, game_id: int | None = None, purpose: Purpose = LOOKING) -> Seated:
        """The actor's match and seat: the one named, or else the live one in this channel that suits `purpose`."""
        if game_id is not None:
            match = await self.find(game_id)
            return Seated(match, match.seat_of(self.actor.id))
        if not (here := await self.games_here()):
            next_step = NextStep.START_OR_FETCH_GAME if self.profile.live else NextStep.START_GAME
            raise NoGame(Message("You have no live game in this channel."), next_step)
        meant = candidates(here, purpose)
        if len(meant) > 1:
            raise WhichGame([view_of(*game) for game in meant])
        return meant[0]

    async def games_here(self) -> list[Seated]:
        """The last played comes first."""
        return [await self.own(seat.game_id) for seat in self.seats_here()]

    async def passing_over_others(self, chosen: HostedMatch) -> list[Revision]:
        """Choosing a game by name answers the question for those that were calling, so it is asked only once."""
        if self.actor.channel_id == NO_CHANNEL or len(self.seats_here()) < 2:
            return []
        calling = [game for game in await self.games_here() if awaits_attention(game) and game.match.id != chosen.id]
        return [(match, match.with_presence(seat, awaits_attention=False)) for match, seat in calling]

    async def save(
        self, *revisions: Revision, others: Sequence[Person] = (), also: Sequence[Consequence] = ()
    ) -> Snapshot:
        """Returns the last match as the actor sees it. `others` are more people who sit at it."""
        actor = self.actor
        people = [*others, actor.person] if actor.name != self.profile.name else others
        also = [*self._for_later_messages(revisions), *also]
        return self.snapshot(await self.store.save(revisions, people, actor.interaction_id, by=actor.id, also=also))

    def write(self, jobs: Sequence[Job] = ()) -> AbstractAsyncContextManager[AsyncConnection]:
        """For what is stored outside any match."""
        return self.store.writing(jobs, self.actor.interaction_id)

    def snapshot(self, match: HostedMatch) -> Snapshot:
        return Snapshot(hosted_view(match, match.seat_of(self.actor.id), self.store.now()), self.style)

    def _for_later_messages(self, revisions: Sequence[Revision]) -> list[Consequence]:
        """A message that answers no request needs its reader's locale, and a token to be sent without permission."""
        actor, writes = self.actor, list[Consequence]()
        if actor.locale and actor.locale != self.profile.locale:
            writes.append(partial(update_player, player_id=actor.id, locale=actor.locale))
        if actor.token:
            public = [new for _, new in revisions if new.visibility >= Visibility.AUDIENCE]
            writes += [partial(store_token, game_id=new.id, token=actor.token) for new in public]
        return writes


@dataclass(frozen=True)
class UseCases:
    """What every group of use cases works with."""

    store: Store
    computer: Computer
    queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def __post_init__(self) -> None:
        """Where a group subscribes to events and registers its jobs."""


Group = TypeVar("Group", bound=UseCases)
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def use_case(
    method: Callable[Concatenate[Group, Attempt, Arguments], Awaitable[Answer]],
) -> Callable[Concatenate[Group, Actor, Arguments], Coroutine[Any, Any, Answer]]:
    """Callers pass an Actor, and the method gets a fresh Attempt for each attempt.

    One player's requests run in order of arrival. That only saves retries: versions and constraints keep them right.
    """

    @wraps(method)
    async def run(self: Group, actor: Actor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        async with self.queues.setdefault(actor.id, asyncio.Lock()):
            for _ in range(MAX_ATTEMPTS):
                try:
                    return await method(self, await Attempt.open(self.store, actor), *args, **kwargs)
                except Conflict:
                    if actor.interaction_id and await has_receipt(self.store.database, actor.interaction_id):
                        raise AlreadyApplied from None
        raise Busy

    return run
