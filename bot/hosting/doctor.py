"""`battleship doctor`: checks an installation, and changes nothing."""

import asyncio
import errno
import os
import time
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from datetime import timedelta

import discord
from babel.dates import format_timedelta

from bot.chat.client.client import BattleshipClient
from bot.chat.client.connection import (
    CONNECT_TIMEOUT_S,
    ENDPOINT_IS_SET,
    check_gateway,
    configure_client,
    configure_library,
    plain_connection_errors,
    token_advice,
)
from bot.chat.client.registration import allows_guild_install, invite_links, is_registered, wanted_commands
from bot.exits import Exit, Fatal
from bot.game.errors import Refusal
from bot.hosting.findings import database_in_use, notes_about_database, warnings_about
from bot.hosting.site import site_from
from bot.hosting.trial import play_trial_shot, play_trial_shot_beside
from bot.service.service import Service
from bot.settings.settings import Settings
from bot.web.accounts.discord_routes import redirect_uri
from bot.web.core.discord_api import BadSecret
from bot.web.core.listening import listening_socket, why_not_listening
from db.admin.automatic_backups import BackupFolder
from db.admin.migrate import stored_revision
from db.admin.revisions import known_revisions
from db.core.engine import Database
from db.core.errors import StorageError


class _Visitor(BattleshipClient):
    """Prepares its commands as the bot does, and registers none."""

    async def setup_hook(self) -> None:
        self.fit_commands_to_application()


class Doctor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.failures: list[Exit] = []

    async def examine(self) -> None:
        settings = self._settings
        configure_library(settings)
        _say("ok", "Settings")
        for warning in warnings_about(settings):
            _say("WARN", warning)
        self._examine_ports()
        with self._check("Database"):
            async with aclosing(Service(Database(settings.database_url))) as service:
                has_schema = False
                with self._check("Database"):
                    has_schema = await _examine_database(service.store.database, settings)
                if settings.web_url and settings.discord_token is None:
                    _say("note", "Discord: DISCORD_TOKEN is not set, so `battleship run` serves the site alone")
                    return
                with self._check("Discord"), token_advice(settings), plain_connection_errors():
                    async with (
                        asyncio.timeout(CONNECT_TIMEOUT_S),
                        _Visitor(service, has_site=settings.web_url is not None) as client,
                    ):
                        configure_client(client, settings)
                        await client.login(settings.token())
                        _say("ok", f"Token: logged in as {client.user} ({settings.origin('DISCORD_TOKEN')})")
                        await _examine_application(client, has_schema)
                        if settings.web_url and client.application:
                            with self._check("Sign in with Discord"):
                                await _examine_sign_in(settings, service, client.application)

    def _examine_ports(self) -> None:
        settings = self._settings
        if settings.metrics_port:
            with self._check("Metrics"):
                _examine_port("Metrics", settings.metrics_host, settings.metrics_port)
        _say(
            "note",
            f"Site: {settings.web_url}, with WEB_ACCESS={settings.web_access}"
            if settings.web_url
            else "Site: off, since WEB_URL is not set",
        )
        if settings.web_url:
            with self._check("Web"):
                _examine_port("Web", settings.web_host, settings.web_port)

    @contextmanager
    def _check(self, subject: str) -> Iterator[None]:
        try:
            yield
        except Fatal as error:
            _say("FAIL", f"{subject}: {error}")
            self.failures.append(error.code)
        except StorageError as error:
            _say("FAIL", f"{subject} ({self._settings.origin('DATABASE_URL')}): {error}")
            self.failures.append(Exit.DATABASE)


def _examine_port(subject: str, host: str, port: int) -> None:
    try:
        listening_socket(host, port).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            advice = f"Check {subject.upper()}_HOST and {subject.upper()}_PORT."
            cause = why_not_listening(error)
            raise Fatal(f"Cannot listen on {host}:{port}: {cause}. {advice}", Exit.BAD_SETTING) from None
        _say("WARN", f"{subject}: {host}:{port} is in use. Unless that is this bot, change {subject.upper()}_PORT.")
    else:
        _say("ok", f"{subject}: can listen on {host}:{port}")


async def _examine_database(database: Database, settings: Settings) -> bool:
    """True if its schema is the current one."""
    for note in notes_about_database(settings):
        _say("note", note)
    if database.file and not os.path.exists(database.file):  # noqa: ASYNC240
        with database.plain_errors():
            BackupFolder(database.file).refuse_to_start_empty()
        await play_trial_shot_beside(database.file)
        _say("note", f"Database: `battleship run` will create {database_in_use(database, settings)}")
        return False
    revision, latest = await stored_revision(database), known_revisions()[0]
    await play_trial_shot(database)
    _say("ok", f"Database: {database_in_use(database, settings)}. A trial shot was stored, then rolled back")
    if revision == latest:
        _say("ok", f"Schema: {revision}, the latest")
    else:
        _say("note", f"Schema: {revision or 'none yet'}. `battleship run` will upgrade it to {latest}")
    _examine_backups(database)
    return revision == latest


def _examine_backups(database: Database) -> None:
    if database.file is None:
        _say("note", "Backups: the bot makes none of PostgreSQL. Use pg_dump")
        return
    folder = BackupFolder(database.file)
    if (newest := folder.newest()) is None:
        _say("note", f"Backups: none yet. While the bot runs, it makes one a day in {folder.path}")
        return
    age = timedelta(seconds=max(0, time.time() - newest.made_at))
    finding = f"Backups: the newest is {format_timedelta(age, locale='en')} old: {newest.file}"
    if age < timedelta(days=2):
        _say("ok", finding)
    else:
        _say("WARN", f"{finding}. If the bot has been running since, its log says why")


async def _examine_application(client: BattleshipClient, has_schema: bool) -> None:
    await check_gateway(client)
    _say("ok", "Gateway: reachable")
    if has_schema and await is_registered(client.tree, client.service.installation):
        _say("ok", f"Commands: all {len(await wanted_commands(client.tree))} are registered")
    else:
        _say("note", "Commands: not known to be current. `battleship run` will register them")
    if client.application:
        _examine_portal(client.application)


def _examine_portal(application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        _say("WARN", ENDPOINT_IS_SET)
    if not allows_guild_install(application):
        _say("WARN", "Guild Install is off on the Installation page, so the commands for servers are left out.")
    print(*invite_links(application), sep="\n")


async def _examine_sign_in(settings: Settings, service: Service, application: discord.AppInfo) -> None:
    site = site_from(settings, service, lambda: application.id)
    if site.discord is None:
        return
    try:
        await site.discord.check_secret()
    except BadSecret:
        raise Fatal("Discord refused DISCORD_CLIENT_SECRET. Copy it from the OAuth2 page.", Exit.BAD_SETTING) from None
    except Refusal:
        raise Fatal("Discord did not answer when asked about DISCORD_CLIENT_SECRET.", Exit.UNREACHABLE) from None
    if (redirect := str(redirect_uri(site.url))) not in application.redirect_uris:
        raise Fatal(f"Add {redirect} under Redirects, on the OAuth2 page.", Exit.BAD_SETTING)
    _say("ok", "Sign in with Discord: the secret and the redirect are right")
    mapping = f"map / to {site.url.raw_authority}{site.url.raw_path.rstrip('/')} under URL Mappings"
    if not application.flags.embedded:
        _say("note", f"Activity: off. To open the site inside Discord, enable Activities and {mapping}")
    elif not site.is_https:
        _say("WARN", "Activity: Discord reaches only an https address, and WEB_URL is not one.")
    else:
        _say("ok", f"Activity: enabled. I cannot check that you {mapping}")


def _say(verdict: str, finding: str) -> None:
    print(f"{verdict:4}  {finding}", flush=True)
