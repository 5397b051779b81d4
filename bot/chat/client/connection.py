"""Logs in, serves until told to stop, and puts every way of failing to connect into plain words."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.client.client import BattleshipClient
from bot.chat.client.event_parsers import guard_parsers
from bot.chat.client.registration import invite_links
from bot.exits import Exit, Fatal
from bot.settings.settings import Settings
from bot.stopping import PATIENCE_S, stop_request

CONNECT_TIMEOUT_S = 30
BAD_TOKEN = (
    "Discord refused the token. Open https://discord.com/developers/applications, choose your application, "
    "then Bot and Reset Token, and put the new one in DISCORD_TOKEN (in .env or the environment)."
)
UNTRUSTED_CERTIFICATE = (
    "Discord answers, but Python cannot check its certificate. On macOS, run Install Certificates.command in Python's "
    "folder under Applications. Elsewhere, check this machine's date and install ca-certificates. If your network "
    "inspects traffic, set SSL_CERT_FILE in the environment to its certificate."
)
ENDPOINT_IS_SET = (
    "An Interactions Endpoint URL is set, so Discord sends commands there and not to this bot. "
    "Clear it on the application's General Information page."
)

log = logging.getLogger(__name__)


def configure_library(settings: Settings) -> None:
    if settings.discord_api_url:
        discord.http.Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))
    # Warnings about voice and the guild cache, neither of which is used.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.state").addFilter(lambda record: "Guilds intent" not in record.getMessage())


def configure_client(client: discord.Client, settings: Settings) -> None:
    """REST, interaction replies and the gateway all take their proxy from `client.http`."""
    if settings.discord_proxy:
        proxy = yarl.URL(str(settings.discord_proxy))
        client.http.proxy = str(proxy.origin())  # Errors quote this, so the password travels apart.
        if proxy.user or proxy.password:
            client.http.proxy_auth = aiohttp.BasicAuth(proxy.user or "", proxy.password or "", "utf-8")


@contextmanager
def token_advice(settings: Settings) -> Iterator[None]:
    """Resetting the token does not help if the refused one is hiding the one in `.env`."""
    try:
        yield
    except Fatal as error:
        if error.code is not Exit.BAD_TOKEN:
            raise
        if hidden := settings.sources.overridden.get("DISCORD_TOKEN"):
            raise Fatal(
                f"Discord refused the token in the environment, which overrides the one on {hidden}. Remove it with "
                "`unset DISCORD_TOKEN`, or in PowerShell `Remove-Item Env:DISCORD_TOKEN`, and from wherever it is set.",
                error.code,
            ) from None
        raise Fatal(f"{error} I used {settings.origin('DISCORD_TOKEN')}.", error.code) from None


@contextmanager
def plain_connection_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Fatal(BAD_TOKEN, Exit.BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise Fatal(BAD_TOKEN, Exit.BAD_TOKEN) from None
        if error.code in (4010, 4011):
            raise Fatal("Discord refused these shards: check SHARD_COUNT and SHARD_IDS.", Exit.BAD_SETTING) from None
        raise Fatal(f"Discord closed the connection with code {error.code}.", Exit.UNREACHABLE) from None
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError) as error:
        # Not the error's own text, whose "host" may be part of a mistyped password.
        cause = f"it answered {error.status}" if isinstance(error, aiohttp.ClientHttpProxyError) else "no connection"
        raise Fatal(f"Cannot get through the proxy: {cause}. Check DISCORD_PROXY.", Exit.UNREACHABLE) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Fatal(UNTRUSTED_CERTIFICATE, Exit.UNREACHABLE) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        if getattr(error, "status", None) == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise Fatal("The proxy refused the user or password in DISCORD_PROXY.", Exit.UNREACHABLE) from None
        raise Fatal(f"Discord answered with an error: {str(error)[:300]}", Exit.UNREACHABLE) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Fatal(
            f"Cannot reach Discord ({str(error) or 'no answer'}). Check this machine's internet connection, and "
            "DISCORD_API_URL and DISCORD_GATEWAY_URL if you set them. For a proxy, set DISCORD_PROXY.",
            Exit.UNREACHABLE,
        ) from None


async def check_gateway(client: discord.Client | None = None) -> None:
    """discord.py would retry an unreachable gateway for ever, printing a traceback each time."""
    proxy, auth = (client.http.proxy, client.http.proxy_auth) if client else (None, None)
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(DiscordWebSocket.DEFAULT_GATEWAY, proxy=proxy, proxy_auth=auth),
    ):
        pass


async def serve(client: BattleshipClient, token: str, run_jobs: Callable[[], Coroutine[None, None, None]]) -> None:
    """Returns when told to stop, once the moves in flight are answered. Jobs end before the client does."""
    stopping = stop_request()
    guard_parsers(client)
    logged_in = asyncio.Event()

    async def run_jobs_once_logged_in() -> None:
        """A start that fails must not cancel them while they open the database, which aiosqlite cannot bear."""
        await logged_in.wait()
        await run_jobs()

    async with client:
        connected = asyncio.create_task(_connect(client, token, logged_in))
        jobs = asyncio.create_task(run_jobs_once_logged_in())
        try:
            await asyncio.wait((connected, stopping), return_when=asyncio.FIRST_COMPLETED)
            if connected.done():
                connected.result()
            log.info("Stopping")
            patience_s = stopping.result() if stopping.done() else PATIENCE_S
            await asyncio.wait_for(client.admission.drain(), patience_s)
        except TimeoutError:
            log.warning("Gave up waiting for moves in flight. Each is stored whole or not at all.")
        finally:
            tasks = (connected, stopping, jobs)
            for task in tasks:
                task.cancel()
            # The closing loop would cancel them again, and a query cancelled twice hangs in aiosqlite for ever.
            await asyncio.wait(tasks)


async def _connect(client: BattleshipClient, token: str, logged_in: asyncio.Event) -> None:
    with plain_connection_errors():
        async with asyncio.timeout(CONNECT_TIMEOUT_S * 3):  # Registering commands may wait out a rate limit.
            await client.login(token)
        async with asyncio.timeout(CONNECT_TIMEOUT_S):
            await check_gateway(client)
            # Left to find the count itself, discord.py would ignore DISCORD_GATEWAY_URL.
            client.shard_count = client.shard_count or (await client.http.get_bot_gateway())[0]
        if client.application:
            print(*invite_links(client.application), sep="\n", flush=True)
            if client.application.interactions_endpoint_url:
                log.warning(ENDPOINT_IS_SET)
        logged_in.set()
        await client.connect()
