"""What the processes of one installation agree on, and its housekeeping."""

from contextlib import AbstractAsyncContextManager

from bot.service.periods import DAY_S
from bot.service.session import UseCases
from db.games import count_live_games
from db.installation import read_value, store_value
from db.pruning import prune_duels_without_result, prune_receipts

RECEIPTS_KEPT_S = 3600  # Discord repeats no interaction after its 15 minutes.
DUELS_WITHOUT_RESULT_KEPT_S = DAY_S
_COMMANDS = "registered commands"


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
        await prune_duels_without_result(self.store.database, self.store.now() - DUELS_WITHOUT_RESULT_KEPT_S)
