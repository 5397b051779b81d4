"""Where the site is, whom it lets in, and what it works with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from aiohttp import web
from yarl import URL

from bot.game.match.states import PlayerKind
from bot.service.core.actor import Actor
from bot.service.service import Service
from bot.web.core.discord_api import DiscordApi
from bot.web.core.rates import Rates

BOT_API = "api/v1/"

Observer = Callable[[str, int, float], None]
"""Hears of each request's route, status and seconds."""


class Access(StrEnum):
    LOCAL = "local"  # Served by `battleship web`, for the person at this computer.
    INVITE = "invite"
    OPEN = "open"


@dataclass(frozen=True)
class Site:
    service: Service
    url: URL  # As players see it, which may be a reverse proxy's address.
    access: Access = Access.INVITE
    has_bot: bool = True
    discord: DiscordApi | None = None  # For signing in with Discord, and for the Activity.
    rates: Rates = field(default_factory=Rates)
    observers: list[Observer] = field(default_factory=list)
    in_flight: set[int] = field(default_factory=set)  # The `id` of each request that is being answered.
    sockets: set[web.WebSocketResponse] = field(default_factory=set)

    def lets_browse(self, player: Actor | None) -> bool:
        """Whether they may look at other people's games and tables, and meet strangers."""
        return self.access is Access.OPEN or (player is not None and player.kind is not PlayerKind.GUEST)

    def offers_daily(self, player: Actor | None) -> bool:
        """A member could scout the day's fleet as a guest, and then top their server's table."""
        is_member = player is not None and player.kind is not PlayerKind.GUEST
        return is_member or (self.access is Access.OPEN and not self.has_bot)

    def path_within(self, path: str) -> str:
        """Relative to the site's root. A reverse proxy may have stripped the site's own path, or left it."""
        return path.removeprefix(self.url.path).removeprefix("/")

    def is_for_bots(self, path: str) -> bool:
        return self.path_within(path).startswith(BOT_API)

    @cached_property
    def origins(self) -> frozenset[str]:
        return frozenset(str(address.origin()) for address in self._addresses)

    @cached_property
    def hosts(self) -> frozenset[str]:
        """What a Host header may say. Some proxies spell out the default port."""
        as_browsers_say = {origin.partition("://")[2] for origin in self.origins}
        return frozenset(as_browsers_say | {f"{address.raw_host}:{address.port}" for address in self._addresses})

    @property
    def activity_host(self) -> str | None:
        """Discord's proxy, through which an Activity reaches us."""
        application_id = self.discord and self.discord.application_id()
        return f"{application_id}.discordsays.com" if application_id else None

    def content_policy(self, *, as_activity: bool) -> str:
        if as_activity and self.discord and self.activity_host:
            return _policy(f"wss://{self.activity_host}", " ".join(self.discord.app_origins))
        return self._ordinary_policy

    @property
    def is_https(self) -> bool:
        return self.url.scheme == "https"

    @cached_property
    def _ordinary_policy(self) -> str:
        return _policy(" ".join(sorted("ws" + origin.removeprefix("http") for origin in self.origins)), "'none'")

    @property
    def _addresses(self) -> tuple[URL, ...]:
        return (self.url, self.url.with_host("localhost")) if self.access is Access.LOCAL else (self.url,)


def _policy(sockets: str, parents: str) -> str:
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
        f"connect-src 'self' {sockets}; base-uri 'self'; form-action 'none'; frame-ancestors {parents}; "
        "require-trusted-types-for 'script'"
    )


SITE = web.AppKey("site", Site)
