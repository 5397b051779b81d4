"""Loads and saves matches. The database is the truth: a remembered match is used only if its version still holds."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match.states import Person
from bot.service.core.errors import Busy
from bot.service.core.events import Consequence, Events
from bot.service.core.hosted import HostedMatch, following_the_move
from bot.service.core.mapping import change_between, match_from
from bot.service.core.match_events import events_between
from bot.service.jobs.scheduler import Scheduler
from bot.service.servers.settings import Servers
from db.accounts.players import read_profiles
from db.core.batching import Batcher
from db.core.engine import Database
from db.core.errors import Conflict
from db.core.receipts import write_once
from db.core.records import Job
from db.jobs.queue import store_jobs
from db.play.games import read_games, read_versions
from db.play.moves import store_moves
from db.play.records import Change, Move

MAX_ATTEMPTS = 30
SHIPS_REMEMBERED = 12_500  # A match takes about 500 bytes for each ship of its fleet, and the standard one has five.
LANGUAGES_REMEMBERED = 10_000
GAMES_READ_AT_ONCE = 25  # The event loop waits while their rows are turned into matches.

Revision = tuple[HostedMatch | None, HostedMatch]
"""A match as it was read (None if it is new) and as it shall be."""


def _weight(match: HostedMatch) -> int:
    return max(5, len(match.game.rules.fleet))


def _as_stored(old: HostedMatch | None, new: HostedMatch) -> HostedMatch:
    return following_the_move(old, replace(new, version=old.version + 1) if old else new)


class Store:
    def __init__(self, database: Database, clock: Callable[[], float], is_crowded: Callable[[], bool]) -> None:
        self.database, self._clock = database, clock
        self.profile = Batcher(partial(read_profiles, database))
        self._read = Batcher(partial(read_games, database), GAMES_READ_AT_ONCE)
        self._version = Batcher(partial(read_versions, database))
        self._write = Batcher(partial(store_moves, database))
        self._remembered: LRUCache[int, HostedMatch] = LRUCache(SHIPS_REMEMBERED, _weight)
        self._last_id = 0
        self.events, self.servers = Events(), Servers(database, clock)
        self.scheduler = Scheduler(database, clock, is_crowded)
        # Every attempt renews its player's entry, so a choice made in another process is one request late at most.
        self.languages: LRUCache[int, str | None] = LRUCache(LANGUAGES_REMEMBERED)

    def now(self) -> int:
        return int(self._clock())

    def new_id(self) -> int:
        """Ordered by time and never reused, so an old button cannot reach a newer game."""
        self._last_id = max(self._last_id + 1, int(self._clock() * 1000) << 20 | secrets.randbits(20))
        return self._last_id

    async def load(self, game_id: int, version: int | None = None) -> HostedMatch | None:
        """`version` is the stored one, if the caller has just read it."""
        match = self._remembered.get(game_id)
        if match and version is None:
            version = await self._version(game_id)
        if match is None or match.version != version:
            stored = await self._read(game_id)
            match = match_from(stored) if stored else None
            self._remember(game_id, match)
        return match

    async def chosen_language(self, player_id: int) -> str | None:
        if player_id not in self.languages:
            self.languages[player_id] = (await self.profile(player_id)).language
        return self.languages[player_id]

    async def save(
        self,
        revisions: Sequence[Revision],
        people: Sequence[Person] = (),
        interaction_id: int | None = None,
        *,
        by: int | None = None,
        also: Sequence[Consequence] = (),
    ) -> HostedMatch:
        """Returns the last match once all are durable. Raises Conflict if any had changed meanwhile.

        The consequences of the move's events, and then `also`, are in the same transaction.
        """
        stamped = [(old, _as_stored(old, new)) for old, new in revisions]
        events = [event for pair in stamped for event in events_between(*pair, by, self.now())]
        changes = [change_between(*pair) for pair in stamped]
        await self._commit(changes, people, interaction_id, [*self.events.consequences(events), *also])
        for _, match in stamped:
            self._remember(match.id, match)
            self.events.announce(match.id, match.version)
        return stamped[-1][1]

    async def revise(
        self, game_id: int, rule: Callable[[HostedMatch], HostedMatch], by: int | None = None
    ) -> tuple[HostedMatch, HostedMatch] | None:
        """Applies `rule` to the latest version. Returns the match before and after, or None if nothing changed."""
        for _ in range(MAX_ATTEMPTS):
            if (before := await self.load(game_id)) is None or (after := rule(before)) is before:
                return None
            with suppress(Conflict):
                return before, await self.save([(before, after)], by=by)
        raise Busy

    async def save_consequences(self, consequences: Sequence[Consequence], interaction_id: int | None = None) -> None:
        await self._commit([], (), interaction_id, consequences)

    async def schedule(self, *jobs: Job) -> None:
        await self.save_consequences(jobs)

    @asynccontextmanager
    async def writing(
        self, jobs: Sequence[Job] = (), interaction_id: int | None = None
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction that ends by storing `jobs`, so the block may still add to a list of them."""
        with ExitStack() as after_commit:
            async with write_once(self.database, interaction_id, self.now()) as connection:
                yield connection
                await store_jobs(connection, after_commit.enter_context(self.scheduler.storing(jobs)))

    async def _commit(
        self,
        changes: Sequence[Change],
        people: Sequence[Person],
        interaction_id: int | None,
        consequences: Sequence[Consequence],
    ) -> None:
        writes = [each for each in consequences if not isinstance(each, Job)]
        with self.scheduler.storing([each for each in consequences if isinstance(each, Job)]) as jobs:
            await self._write(Move(changes, people, interaction_id, self.now(), jobs, writes))

    def _remember(self, game_id: int, match: HostedMatch | None) -> None:
        if match is None or match.status.is_over:
            self._remembered.pop(game_id, None)
        else:
            self._remembered[game_id] = match
