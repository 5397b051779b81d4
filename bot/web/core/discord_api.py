"""What the site asks of Discord: who somebody is, and who is in an Activity."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from http import HTTPStatus
from importlib import metadata
from typing import Any

import aiohttp
from cachetools import LRUCache
from yarl import URL

from bot.game.errors import Refusal
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.core.digests import hashed
from bot.service.core.views import NO_CHANNEL
from bot.web.core.rates import rounded_wait

API_URL = URL("https://discord.com/api/v10")
APP_ORIGINS = [
    f"https://{build}{name}" for name in ("discord.com", "discordapp.com") for build in ("", "ptb.", "canary.")
]
TIMEOUT_S = 10
ATTEMPTS, LONGEST_WAIT_S = 3, 5  # For a rate limit. The player is told of a longer one.
LIMITS_REMEMBERED = 1_000
NOT_VOUCHED = Message("Discord did not confirm who you are. Try again.")

log = logging.getLogger(__name__)


class BadSecret(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("Signing in with Discord is not set up correctly here. Tell this site's host."))


class DiscordIsBusy(Refusal):
    def __init__(self, wait_s: float) -> None:
        super().__init__(Message("Discord is busy. Try again in {time}.", time=rounded_wait(max(wait_s, 1))))


class _RateLimited(Exception):
    def __init__(self, wait_s: float) -> None:
        self.wait_s = wait_s


@dataclass(frozen=True)
class DiscordApi:
    application_id: Callable[[], int | None]  # None until the bot has logged in.
    client_secret: str = field(repr=False)
    bot_token: str = field(repr=False)
    site_url: URL
    api_url: URL = API_URL
    proxy: str | None = field(default=None, repr=False)
    # When each rate limit ends. Asking sooner counts towards a ban of this address, which would stop the bot too.
    _limited_until: LRUCache[str, float] = field(
        default_factory=lambda: LRUCache(LIMITS_REMEMBERED), init=False, repr=False
    )

    @property
    def app_origins(self) -> list[str]:
        """Those of Discord's apps, which frame an Activity."""
        origin = self.api_url.origin()
        return APP_ORIGINS if origin == API_URL.origin() else [str(origin)]

    def consent_url(self, redirect_uri: URL, state: str) -> URL:
        query = {"response_type": "code", "client_id": self._client_id, "scope": "identify", "prompt": "none"}
        return self.api_url.with_path("/oauth2/authorize").with_query(
            query | {"state": state, "redirect_uri": str(redirect_uri)}
        )

    async def access_token(self, code: str, redirect_uri: URL | None = None) -> str:
        """An Activity's code has no `redirect_uri`."""
        form = {"grant_type": "authorization_code", "code": code}
        form |= {"redirect_uri": str(redirect_uri)} if redirect_uri else {}
        form |= {"client_id": self._client_id, "client_secret": self.client_secret}
        return str((await self._ask("POST", "oauth2/token", form=form))["access_token"])

    async def check_secret(self) -> None:
        """Raises BadSecret if Discord refuses it."""
        form = {"grant_type": "client_credentials", "scope": "identify"}
        await self._ask(
            "POST", "oauth2/token", form=form | {"client_id": self._client_id, "client_secret": self.client_secret}
        )

    async def user(self, access_token: str) -> Actor:
        user = await self._ask("GET", "users/@me", authorization=f"Bearer {access_token}")
        return Actor(
            int(user["id"]), user.get("global_name") or user["username"], NO_CHANNEL, locale=user.get("locale")
        )

    async def server_of_instance(self, instance_id: str, user_id: int) -> int | None:
        """Refuses unless Discord lists the user in that Activity. A page could claim anything."""
        path = f"applications/{self._client_id}/activity-instances/{instance_id}"
        instance = await self._ask("GET", path, authorization=f"Bot {self.bot_token}")
        if str(user_id) not in instance["users"]:
            raise Refusal(NOT_VOUCHED)
        guild_id = instance["location"].get("guild_id")
        return int(guild_id) if guild_id else None

    @property
    def _client_id(self) -> str:
        if (application_id := self.application_id()) is None:
            raise Refusal(NOT_VOUCHED)
        return str(application_id)

    @cached_property
    def _user_agent(self) -> str:
        """Discord may block a request that has none of this form."""
        return f"DiscordBot ({self.site_url}, {metadata.version('discord-battleship')})"

    async def _ask(self, method: str, path: str, authorization: str = "", form: dict[str, str] | None = None) -> Any:
        """Waits out a short rate limit. Discord has one for each token, and for the client's secret."""
        limit = hashed(authorization)
        for _attempt in range(ATTEMPTS):
            await self._wait_for(limit)
            try:
                return await self._ask_once(method, path, authorization, form)
            except _RateLimited as limited:
                log.warning("Discord is rate limiting sign-ins (%s %s) for %.1f s", method, path, limited.wait_s)
                self._limited_until[limit] = max(self._limited_until.get(limit, 0), time.monotonic() + limited.wait_s)
        raise DiscordIsBusy(self._wait_left_s(limit))

    async def _wait_for(self, limit: str) -> None:
        gives_up_at = time.monotonic() + LONGEST_WAIT_S
        while (wait_s := self._wait_left_s(limit)) > 0:  # Another request may lengthen it meanwhile.
            if time.monotonic() + wait_s > gives_up_at:
                raise DiscordIsBusy(wait_s)
            await asyncio.sleep(wait_s)

    def _wait_left_s(self, limit: str) -> float:
        return self._limited_until.get(limit, 0) - time.monotonic()

    async def _ask_once(self, method: str, path: str, authorization: str, form: dict[str, str] | None) -> Any:
        headers = {"User-Agent": self._user_agent} | ({"Authorization": authorization} if authorization else {})
        try:
            async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_S)) as session:
                response = await session.request(
                    method, self.api_url / path, headers=headers, data=form, proxy=self.proxy
                )
                if response.status == HTTPStatus.TOO_MANY_REQUESTS:
                    raise _RateLimited(await _retry_after_s(response))
                answer = await response.json()
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            log.warning("Discord did not answer a sign-in: %s", type(error).__name__)
            raise Refusal(NOT_VOUCHED) from None
        if answer.get("error") == "invalid_client":
            log.warning("Discord refused DISCORD_CLIENT_SECRET. Copy it again from the application's OAuth2 page.")
            raise BadSecret
        if response.ok:
            return answer
        # A spent code and an Activity that has ended are nothing that the host could mend.
        if answer.get("error") != "invalid_grant" and response.status != HTTPStatus.NOT_FOUND:
            cause = answer.get("error") or answer.get("code")
            log.warning("Discord refused a sign-in (%s %s): HTTP %d, error %s", method, path, response.status, cause)
        raise Refusal(NOT_VOUCHED)


async def _retry_after_s(response: aiohttp.ClientResponse) -> float:
    """Discord answers in JSON. Cloudflare, which bans an address for it, gives only the header."""
    answer = await response.json() if response.content_type == "application/json" else {}
    return float(answer.get("retry_after", response.headers.get("Retry-After", LONGEST_WAIT_S)))
