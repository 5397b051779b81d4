"""`battleship doctor`: checks an installation, and changes nothing."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import aclosing, contextmanager

from bot.chat.client import BattleshipClient
from bot.chat.connection import CONNECT_TIMEOUT_S, check_gateway, configure_library, plain_connection_errors
from bot.chat.registration import invite_links, is_registered
from bot.exits import Exit, Fatal
from bot.service.service import Service
from bot.settings import Settings
from db.engine import Database
from db.errors import StorageError
from db.migrate import known_revisions, prove_writable, stored_revision


class _Visitor(BattleshipClient):
    async def setup_hook(self) -> None:
        self.fit_commands_to_application()


class Doctor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.failures: list[Exit] = []

    async def examine(self) -> None:
        configure_library(self._settings)
        async with aclosing(Service(Database(self._settings.database_url))) as service:
            _say("ok", "Settings")
            has_schema = False
            with self._check("Database"):
                has_schema = await _examine_database(service.store.database)
            with self._check("Discord"), plain_connection_errors():
                async with asyncio.timeout(CONNECT_TIMEOUT_S), _Visitor(service) as client:
                    await client.login(self._settings.token())
                    await _examine_application(client, has_schema)

    @contextmanager
    def _check(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (Fatal, StorageError) as error:
            _say("FAIL", f"{subject}: {error}")
            self.failures.append(error.code if isinstance(error, Fatal) else Exit.DATABASE)


async def _examine_database(database: Database) -> bool:
    """True if its schema is the current one."""
    if database.file and not database.file.exists():
        folder = next(parent for parent in database.file.parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise StorageError(
                f"{database.file} cannot be created, since {folder} is not a folder that I may write to."
            )
        _say("note", f"Database: `battleship run` will create {database}")
        return False
    revision, latest = await stored_revision(database), known_revisions()[0]
    if revision:
        async with database.write() as connection:
            await prove_writable(connection)
    _say("ok", f"Database: {database}")
    if revision == latest:
        _say("ok", f"Schema: {revision}, the latest")
    else:
        _say("note", f"Schema: {revision or 'none yet'}. `battleship run` will upgrade it to {latest}")
    return revision == latest


async def _examine_application(client: BattleshipClient, has_schema: bool) -> None:
    _say("ok", f"Token: logged in as {client.user}")
    await check_gateway()
    _say("ok", "Gateway: reachable")
    if has_schema and await is_registered(client.tree, client.service.installation):
        _say("ok", f"Commands: all {len(client.tree.get_commands())} are registered")
    else:
        _say("note", "Commands: not known to be current. `battleship run` will register them")
    if application := client.application:
        if application.interactions_endpoint_url:
            _say(
                "WARN",
                "An Interactions Endpoint URL is set, so Discord sends commands there and not to this bot. "
                "Clear it on the application's General Information page.",
            )
        print(*invite_links(application), sep="\n")


def _say(verdict: str, finding: str) -> None:
    print(f"{verdict:4}  {finding}", flush=True)
