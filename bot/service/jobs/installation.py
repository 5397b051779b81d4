"""What the processes of one installation agree on, and its housekeeping."""

import asyncio
from contextlib import AbstractAsyncContextManager

from bot.game.lobby.recordings import RECORDING_LIFE_S
from bot.service.core.attempt import UseCases
from bot.service.core.periods import DAY_S
from bot.service.live.reactions import REACTIONS_KEPT_S
from bot.service.lobby.safety import REPORTS_KEPT_S
from bot.service.lobby.shared_hunts import TALLY_MESSAGES_KEPT_S
from bot.service.play.games import UNSEEN_ENDINGS_KEPT_S
from bot.service.play.seating import OTHER_PLAYABLES_KEPT_S
from db.accounts.players import delete_erased_games
from db.core.installation import read_value, store_value
from db.core.records import Job
from db.jobs.pruning import (
    has_recent_activity,
    prune_duels_without_result,
    prune_expired,
    prune_on_screen,
    prune_posts,
    prune_receipts,
    prune_what_live_games_needed,
)
from db.live.reactions import prune_reactions
from db.lobby.recordings import prune_recordings
from db.lobby.safety import prune_reports
from db.lobby.tallies import prune_tally_messages
from db.play.games import count_live_games

RECEIPTS_KEPT_S = 3600  # Discord repeats no interaction after its 15 minutes.
DUELS_WITHOUT_RESULT_KEPT_S = DAY_S
POSTS_KEPT_S = UNSEEN_ENDINGS_KEPT_S  # Whoever sees the ending may ask for a rematch, which goes where the duel was.
PRUNE_EVERY_S, PRUNE_WHEN_IDLE_S = 600, 6 * 3600  # A database that sleeps when unused is left to sleep.
GAMES_ERASED_AT_ONCE, PAUSE_BETWEEN_ERASURES_S = 25, 0.05
PRUNE_JOB, ERASE_JOB = "prune", "erase"
_COMMANDS = "registered commands"


def erasing_job(now: int) -> Job:
    return Job(ERASE_JOB, "", now)


class Installation(UseCases):
    def registering_commands(self) -> AbstractAsyncContextManager[None]:
        return self.store.database.exclusively(_COMMANDS)

    async def registered_commands(self) -> str | None:
        return await read_value(self.store.database, _COMMANDS)

    async def note_registered_commands(self, fingerprint: str) -> None:
        await store_value(self.store.database, _COMMANDS, fingerprint)

    async def live_games(self) -> int:
        return await count_live_games(self.store.database)

    async def prune(self) -> None:
        await prune_receipts(self.store.database, self.store.now() - RECEIPTS_KEPT_S)
        await prune_duels_without_result(
            self.store.database,
            self.store.now() - DUELS_WITHOUT_RESULT_KEPT_S,
            self.store.now() - UNSEEN_ENDINGS_KEPT_S,
        )
        await prune_recordings(self.store.database, self.store.now() - RECORDING_LIFE_S)
        await prune_tally_messages(self.store.database, self.store.now() - TALLY_MESSAGES_KEPT_S)
        await prune_reports(self.store.database, self.store.now() - REPORTS_KEPT_S)
        await prune_reactions(self.store.database, self.store.now() - REACTIONS_KEPT_S)
        await prune_expired(self.store.database, self.store.now())
        await prune_what_live_games_needed(self.store.database)
        await prune_posts(self.store.database, self.store.now() - POSTS_KEPT_S)
        await prune_on_screen(self.store.database, self.store.now() - OTHER_PLAYABLES_KEPT_S)

    async def start_pruning(self) -> None:
        await self.store.schedule(Job(PRUNE_JOB, "", self.store.now()))

    async def prune_and_plan(self, job: Job | None = None) -> int:
        """Returns when to prune again."""
        await self.prune()
        is_in_use = await has_recent_activity(self.store.database)
        return self.store.now() + (PRUNE_EVERY_S if is_in_use else PRUNE_WHEN_IDLE_S)

    async def erase_some_games(self, job: Job) -> int | None:
        """Of forgotten players. Each batch holds the write lock for a few milliseconds."""
        async with self.store.database.write() as connection:
            if await delete_erased_games(connection, GAMES_ERASED_AT_ONCE) < GAMES_ERASED_AT_ONCE:
                return None
        await asyncio.sleep(PAUSE_BETWEEN_ERASURES_S)
        return self.store.now()
