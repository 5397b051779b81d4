"""One attempt at one player's request: read, decide, save, and start over if someone else wrote first."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import NextStep
from bot.game.match.states import Person, Visibility
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Snapshot, Style
from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.errors import AlreadyApplied, NoGame, NotAGame, WhichGame
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch, hosted_view
from bot.service.core.preferences import style_of
from bot.service.core.store import Revision, Store
from bot.service.core.views import NO_CHANNEL
from bot.service.play.choosing import GAME, LOOKING, Purpose, Seated, calling, check_still_playable
from bot.service.play.computer import ComputerPlayer
from bot.service.play.seating import Seating
from db.accounts.players import store_players, update_player
from db.core.errors import Conflict
from db.core.receipts import has_receipt
from db.core.records import Job
from db.live.posts import store_token
from db.play.records import Playable, Profile


@dataclass(slots=True)
class Attempt(Seating):
    store: Store
    actor: Actor
    profile: Profile
    style: Style = Style.TEXT
    _games_here: list[Seated] | None = None

    @staticmethod
    async def open(store: Store, actor: Actor) -> "Attempt":
        profile = await store.profile(actor.id)
        store.languages[actor.id] = profile.language
        store.missed_a_notice[actor.id] = profile.missed_a_notice
        return Attempt(store, actor, profile, style_of(profile, await store.servers.settings(actor.guild_id)))

    async def stored_person(self) -> Person:
        """The actor with their handle, for a game that strangers may see."""
        actor = self.actor
        if self.profile.name != actor.name:
            await self.store.save_side_effects([partial(store_players, people=[actor.person])])
            self.profile = await self.store.profile(actor.id)
        return Person(
            actor.id, actor.name, actor.kind, self.profile.handle, self.profile.shows_name, self.profile.alias_key
        )

    async def find(self, game_id: int) -> HostedMatch:
        version = next((seat.version for seat in self.profile.live if seat.game_id == game_id), None)
        if match := await self.store.load(game_id, version):
            return match
        raise NoGame(Message("That game no longer exists."), NextStep.START_GAME)

    async def own(self, game_id: int | None = None, purpose: Purpose = LOOKING) -> Seated:
        """The actor's match and seat: the one named, or else the one on screen, whether it suits `purpose` or not."""
        if game_id is not None:
            match = await self.find(game_id)
            return Seated(match, match.seat_of(self.actor.id))
        if self.on_screen is None:
            return await self._only_game_here()
        playable, here = self.on_screen.playable, await self.games_here()
        is_certain = not (self.on_screen.interrupted or calling(here, besides=playable))
        if playable.kind != GAME:
            raise NotAGame(playable, is_certain=is_certain)
        game = next((game for game in here if game.match.id == playable.id), None) or await self._no_longer_here(
            playable
        )
        check_still_playable(game.match, purpose)
        could_mean_another = len(here) > 1 or purpose is not LOOKING  # Looking at the only game risks nothing.
        if purpose.fits(*game) and not is_certain and could_mean_another:
            raise WhichGame
        return game

    async def games_here(self) -> list[Seated]:
        """The live ones, as they were when this attempt first looked. The last played comes first."""
        if self._games_here is None:
            self._games_here = [await self.own(seat.game_id) for seat in self.seats_here()]
        return self._games_here

    async def save(
        self,
        *revisions: Revision,
        others: Sequence[Person] = (),
        also: Sequence[SideEffect] = (),
        keeps_calls: bool = False,
    ) -> Snapshot:
        """Returns the last match as the actor sees it, which is then on screen. `others` are more people who sit at it.

        With `keeps_calls`, games that have called for the actor go on doing so.
        """
        actor, playable = self.actor, Playable(GAME, revisions[-1][1].id)
        people = [*others, actor.person] if actor.name != self.profile.name else others
        passed_over = [] if keeps_calls else await self._passing_over(playable, {new.id for _, new in revisions})
        also = [*self._for_later_messages(revisions), *self.noting(playable, self.store.now(), keeps_calls), *also]
        saved = await self.store.save([*passed_over, *revisions], people, actor.interaction_id, by=actor.id, also=also)
        return self.snapshot(saved)

    async def show(self, playable: Playable, *, keeps_calls: bool = False) -> None:
        """Puts on screen what this request does not change. Stores nothing if it is there already."""
        passed_over = [] if keeps_calls else await self._passing_over(playable)
        noting = self.noting(playable, self.store.now(), keeps_calls)
        if passed_over:
            await self.store.save(passed_over, by=self.actor.id, also=noting)
        elif noting and self.profile.name is not None:
            await self.store.save_side_effects(noting)

    async def shown(self, match: HostedMatch) -> Snapshot:
        await self.show(Playable(GAME, match.id))
        return self.snapshot(match)

    def write(self, jobs: Sequence[Job] = ()) -> AbstractAsyncContextManager[AsyncConnection]:
        """For what is stored outside any match."""
        return self.store.writing(jobs, self.actor.interaction_id)

    def snapshot(self, match: HostedMatch) -> Snapshot:
        return Snapshot(hosted_view(match, match.seat_of(self.actor.id), self.store.now()), self.style)

    async def _only_game_here(self) -> Seated:
        """Where nothing has been on screen, as when a tournament has just seated the actor."""
        if len(here := await self.games_here()) > 1:
            raise WhichGame
        if not here:
            raise self.no_game_here()
        return here[0]

    async def _no_longer_here(self, playable: Playable) -> Seated:
        """A game that is over, or a challenge. One that is now played in another channel is refused."""
        is_elsewhere = any(seat.game_id == playable.id for seat in self.profile.live)
        if is_elsewhere and self.seats_here():
            raise NoGame(Message("That game is now played in another channel."), NextStep.START_OR_FETCH_GAME)
        if is_elsewhere:
            raise self.no_game_here()
        return await self.own(playable.id)

    async def _passing_over(self, chosen: Playable, revised: Collection[int] = ()) -> list[Revision]:
        """Choosing what to look at answers the games that were calling, so the actor is asked only once."""
        if self.actor.channel_id == NO_CHANNEL or all(seat.game_id == chosen.id for seat in self.seats_here()):
            return []
        games = [game for game in calling(await self.games_here(), besides=chosen) if game.match.id not in revised]
        return [(match, match.with_presence(seat, awaits_attention=False)) for match, seat in games]

    def _for_later_messages(self, revisions: Sequence[Revision]) -> list[SideEffect]:
        """A message that answers no request needs its reader's locale, and a token to be sent without permission."""
        actor, writes = self.actor, list[SideEffect]()
        if actor.locale and actor.locale != self.profile.locale:
            writes.append(partial(update_player, player_id=actor.id, locale=actor.locale))
        if actor.token:
            public = [new for _, new in revisions if Visibility.AUDIENCE in new.visibility]
            writes += [partial(store_token, game_id=new.id, token=actor.token) for new in public]
        return writes


@dataclass(frozen=True)
class UseCases:
    """What every group of use cases works with. A group that needs another declares it as a keyword-only field."""

    store: Store
    computer: ComputerPlayer
    queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)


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
        async def attempt() -> Answer:
            try:
                return await method(self, await Attempt.open(self.store, actor), *args, **kwargs)
            except Conflict:
                if actor.interaction_id and await has_receipt(self.store.database, actor.interaction_id):
                    raise AlreadyApplied from None
                raise

        async with self.queues.setdefault(actor.id, asyncio.Lock()):
            return await retry_on_conflict(method.__qualname__, attempt)

    return run
