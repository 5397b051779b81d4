"""Where the web board is, and what it works with."""

from dataclasses import dataclass, field
from functools import cached_property

from aiohttp import web
from yarl import URL

from bot.service.service import Service


@dataclass(frozen=True)
class Site:
    service: Service
    url: URL  # As players see it, which may be a reverse proxy's address.
    local: bool = False  # Served by `battleship web`, for the person at this computer.
    in_flight: set[int] = field(default_factory=set)  # The `id` of each request that is being answered.
    sockets: set[web.WebSocketResponse] = field(default_factory=set)

    @cached_property
    def addresses(self) -> tuple[URL, ...]:
        return (self.url, self.url.with_host("localhost")) if self.local else (self.url,)

    @cached_property
    def origins(self) -> frozenset[str]:
        return frozenset(str(address.origin()) for address in self.addresses)

    @cached_property
    def hosts(self) -> frozenset[str]:
        """What a Host header may say. Some proxies spell out the default port."""
        as_browsers_say = {origin.partition("://")[2] for origin in self.origins}
        return frozenset(as_browsers_say | {f"{address.raw_host}:{address.port}" for address in self.addresses})

    @cached_property
    def content_policy(self) -> str:
        sockets = " ".join(sorted("ws" + origin.removeprefix("http") for origin in self.origins))
        return (
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {sockets}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
        )

    @property
    def is_https(self) -> bool:
        return self.url.scheme == "https"


SITE = web.AppKey("site", Site)
