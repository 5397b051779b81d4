"""Loads and saves games. The database is the truth: a remembered game is used only if its version still holds."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from typing import cast
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match.states import Person
from bot.service.core.bus import JOBS, Bus, TopicUpdate, game_topic, player_topic
from bot.service.core.changes import change_between, game_from
from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.events import Events, SideEffect
from bot.service.core.hosted import Hosted, HostedGame, HostedMatch, HostedParty
from bot.service.core.match_events import AnyHosted, events_between
from bot.service.jobs.scheduler import Scheduler
from bot.service.servers.settings import Servers
from db.accounts.players import read_profiles
from db.core.batching import Batcher
from db.core.engine import Database
from db.core.receipts import write_once
from db.core.records import Job
from db.jobs.queue import store_jobs
from db.live.news import tell_other_processes
from db.play.games import read_games, read_versions
from db.play.moves import store_moves
from db.play.records import Change, Move

SHIPS_REMEMBERED = 12_500  # A match takes about 500 bytes for each ship of its fleet, and the standard one has five.
LANGUAGES_REMEMBERED = 10_000
GAMES_READ_AT_ONCE = 25  # The event loop waits while their rows are turned into matches.

Revision = tuple[HostedMatch | None, HostedMatch]
"""A match as it was read (None if it is new) and as it shall be."""


def _updates_of(games: Iterable[Hosted]) -> Iterator[TopicUpdate]:
    for game in games:
        yield TopicUpdate(game_topic(game.id), game.version)
        yield from (TopicUpdate(player_topic(seat.player_id)) for seat in game.seats if seat.player_id)


def _due(jobs: Sequence[Job]) -> list[TopicUpdate]:
    return [TopicUpdate(JOBS, min(job.due_at for job in jobs))] if jobs else []


class Store:
    def __init__(self, database: Database, clock: Callable[[], float], is_crowded: Callable[[], bool]) -> None:
        self.database, self._clock = database, clock
        self.profile = Batcher(partial(read_profiles, database))
        self._read = Batcher(partial(read_games, database), GAMES_READ_AT_ONCE)
        self._version = Batcher(partial(read_versions, database))
        self._write = Batcher(partial(store_moves, database))
        self._remembered: LRUCache[int, HostedGame] = LRUCache(SHIPS_REMEMBERED, lambda game: game.cache_weight)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._last_id = 0
        self.events, self.servers = Events(), Servers(database, clock)
        self.scheduler, self.bus = Scheduler(database, clock, is_crowded), Bus(database)
        # Every attempt renews its player's entry, so a choice made in another process is one request late at most.
        self.languages: LRUCache[int, str | None] = LRUCache(LANGUAGES_REMEMBERED)
        # As each player's latest request found it, so that a reply needs no query to know.
        self.missed_a_notice: LRUCache[int, bool] = LRUCache(LANGUAGES_REMEMBERED)

    def now(self) -> int:
        return int(self._clock())

    def new_id(self) -> int:
        """Ordered by time and never reused, so an old button cannot reach a newer game."""
        self._last_id = max(self._last_id + 1, int(self._clock() * 1000) << 20 | secrets.randbits(20))
        return self._last_id

    async def load_any(self, game_id: int, version: int | None = None) -> HostedGame | None:
        """`version` is the stored one, if the caller has just read it."""
        game = self._remembered.get(game_id)
        if game and version is None:
            version = await self._version(game_id)
        if game is None or game.version != version:
            stored = await self._read(game_id)
            game = game_from(stored) if stored else None
            self._remember(game_id, game)
        return game

    async def load_several(self, versions: Mapping[int, int | None]) -> list[HostedGame | None]:
        """By their ids. Those that are not remembered at that version are read together."""
        games = {game_id: self._remembered.get(game_id) for game_id in versions}
        stale = [game_id for game_id, game in games.items() if game is None or game.version != versions[game_id]]
        read = await asyncio.gather(*(self.load_any(game_id, versions[game_id]) for game_id in stale))
        return list((games | dict(zip(stale, read, strict=True))).values())

    async def load(self, game_id: int, version: int | None = None) -> HostedMatch | None:
        game = await self.load_any(game_id, version)
        return game if isinstance(game, HostedMatch) else None

    async def load_party(self, party_id: int) -> HostedParty | None:
        game = await self.load_any(party_id)
        return game if isinstance(game, HostedParty) else None

    async def chosen_language(self, player_id: int) -> str | None:
        if player_id not in self.languages:
            self.languages[player_id] = (await self.profile(player_id)).language
        return self.languages[player_id]

    async def save(
        self,
        revisions: Sequence[tuple[AnyHosted | None, AnyHosted]],
        people: Sequence[Person] = (),
        interaction_id: int | None = None,
        *,
        by: int | None = None,
        also: Sequence[SideEffect] = (),
    ) -> AnyHosted:
        """Returns the last game once all are durable. Raises Conflict if any had changed meanwhile.

        The side effects of the move's events, and then `also`, are in the same transaction.
        """
        stamped = [(old, new.as_stored(old, by)) for old, new in revisions]
        events = [event for old, new in stamped for event in events_between(old, new, by, self.now())]
        changes = [change_between(old, new) for old, new in stamped]
        saved = [game for _, game in stamped]
        await self._commit(changes, people, interaction_id, [*self.events.side_effects(events), *also], saved)
        return saved[-1]

    def one_at_a_time(self, game_id: int) -> asyncio.Lock:
        """Spares many players of one game their conflicts."""
        return self._turns.setdefault(game_id, asyncio.Lock())

    async def revise(
        self, game_id: int, rule: Callable[[HostedMatch], HostedMatch], by: int | None = None
    ) -> tuple[HostedMatch, HostedMatch] | None:
        """Applies `rule` to the latest version. Returns the match before and after, or None if nothing changed."""

        async def attempt() -> tuple[HostedMatch, HostedMatch] | None:
            if (before := await self.load(game_id)) is None or (after := rule(before)) is before:
                return None
            return before, await self.save([(before, after)], by=by)

        return await retry_on_conflict("Changing a match", attempt)

    async def save_side_effects(
        self, side_effects: Sequence[SideEffect], interaction_id: int | None = None, updates: Sequence[TopicUpdate] = ()
    ) -> None:
        await self._commit([], (), interaction_id, side_effects, (), updates)

    async def schedule(self, *jobs: Job) -> None:
        await self.save_side_effects(jobs)

    @asynccontextmanager
    async def writing(
        self, jobs: Sequence[Job] = (), interaction_id: int | None = None
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction that ends by storing `jobs`, so the block may still add to a list of them."""
        with ExitStack() as after_commit:
            async with write_once(self.database, interaction_id, self.now()) as connection:
                yield connection
                await store_jobs(connection, after_commit.enter_context(self.scheduler.storing(jobs)))
                await tell_other_processes(connection, self.bus.for_other_processes(_due(jobs)))

    async def _commit(
        self,
        changes: Sequence[Change],
        people: Sequence[Person],
        interaction_id: int | None,
        side_effects: Sequence[SideEffect],
        games: Sequence[Hosted],
        updates: Sequence[TopicUpdate] = (),
    ) -> None:
        updates = [*_updates_of(games), *updates]
        writes = [each for each in side_effects if not isinstance(each, Job)]
        with self.scheduler.storing([each for each in side_effects if isinstance(each, Job)]) as jobs:
            news = self.bus.for_other_processes([*updates, *_due(jobs)])
            await self._write(Move(changes, people, interaction_id, self.now(), jobs, writes, news))
        for game in games:
            self._remember(game.id, cast(HostedGame, game))
        self.bus.publish(*updates)

    def _remember(self, game_id: int, game: HostedGame | None) -> None:
        if game is None or game.status.is_over:
            self._remembered.pop(game_id, None)
        else:
            self._remembered[game_id] = game
