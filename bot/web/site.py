"""Where the web board is, and what it works with."""

from dataclasses import dataclass
from functools import cached_property

from aiohttp import web
from yarl import URL

from bot.service.service import Service


@dataclass(frozen=True)
class Site:
    service: Service
    url: URL  # As players see it, which may be a reverse proxy's address.
    local: bool = False  # Served by `battleship web`, for the person at this computer.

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

    @property
    def is_https(self) -> bool:
        return self.url.scheme == "https"


SITE = web.AppKey("site", Site)
