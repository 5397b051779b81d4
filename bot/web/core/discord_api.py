"""What the site asks of Discord: who somebody is, and who is in an Activity."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import aiohttp
from yarl import URL

from bot.game.errors import Refusal
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.core.views import NO_CHANNEL

API_URL = URL("https://discord.com/api/v10")
TIMEOUT_S = 10
NOT_VOUCHED = Message("Discord did not confirm who you are. Try again.")

log = logging.getLogger(__name__)


class BadSecret(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("Signing in with Discord is not set up correctly here. Tell this site's host."))


@dataclass(frozen=True)
class DiscordApi:
    application_id: Callable[[], int | None]  # None until the bot has logged in.
    client_secret: str = field(repr=False)
    bot_token: str = field(repr=False)
    api_url: URL = API_URL
    proxy: str | None = field(default=None, repr=False)

    @property
    def app_origins(self) -> list[str]:
        """Those of Discord's apps, which frame an Activity."""
        origin = self.api_url.origin()
        return [
            str(origin),
            *(f"https://{build}.discord.com" for build in ("ptb", "canary") if origin == API_URL.origin()),
        ]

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
        return str((await self._ask("POST", "oauth2/token", data=form))["access_token"])

    async def check_secret(self) -> None:
        """Raises BadSecret if Discord refuses it."""
        form = {"grant_type": "client_credentials", "scope": "identify"}
        await self._ask(
            "POST", "oauth2/token", data=form | {"client_id": self._client_id, "client_secret": self.client_secret}
        )

    async def user(self, access_token: str) -> Actor:
        user = await self._ask("GET", "users/@me", headers={"Authorization": f"Bearer {access_token}"})
        return Actor(
            int(user["id"]), user.get("global_name") or user["username"], NO_CHANNEL, locale=user.get("locale")
        )

    async def server_of_instance(self, instance_id: str, user_id: int) -> int | None:
        """Refuses unless Discord lists the user in that Activity. A page could claim anything."""
        path = f"applications/{self._client_id}/activity-instances/{instance_id}"
        instance = await self._ask("GET", path, headers={"Authorization": f"Bot {self.bot_token}"})
        if str(user_id) not in instance["users"]:
            raise Refusal(NOT_VOUCHED)
        guild_id = instance["location"].get("guild_id")
        return int(guild_id) if guild_id else None

    @property
    def _client_id(self) -> str:
        if (application_id := self.application_id()) is None:
            raise Refusal(NOT_VOUCHED)
        return str(application_id)

    async def _ask(self, method: str, path: str, **options: Any) -> Any:
        try:
            async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_S)) as session:
                response = await session.request(method, self.api_url / path, proxy=self.proxy, **options)
                answer = await response.json()
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            log.warning("Discord did not answer a sign-in: %s", type(error).__name__)
            raise Refusal(NOT_VOUCHED) from None
        if answer.get("error") == "invalid_client":
            log.warning("Discord refused DISCORD_CLIENT_SECRET. Copy it again from the application's OAuth2 page.")
            raise BadSecret
        if not response.ok:
            raise Refusal(NOT_VOUCHED)
        return answer
