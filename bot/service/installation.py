"""What the processes of one installation agree on."""

from contextlib import AbstractAsyncContextManager

from bot.service.session import UseCases
from db.installation import read_value, store_value

_COMMANDS = "registered commands"


class Installation(UseCases):
    def registering_commands(self) -> AbstractAsyncContextManager[None]:
        return self.store.database.exclusively(_COMMANDS)

    async def registered_commands(self) -> str | None:
        return await read_value(self.store.database, _COMMANDS)

    async def note_registered_commands(self, fingerprint: str) -> None:
        await store_value(self.store.database, _COMMANDS, fingerprint)
