"""Limits what one address may ask for. Those whom Discord has vouched for are limited as players instead."""

import logging
import time
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from math import ceil
from typing import NamedTuple

from aiohttp import web
from cachetools import LRUCache, TTLCache

from bot.game.errors import Refusal
from bot.i18n.formats import Duration
from bot.i18n.messages import Message

ADDRESSES_REMEMBERED = 50_000
MEMBER_REMEMBERED_S = 86_400

Network = IPv4Network | IPv6Network
log = logging.getLogger(__name__)


class Rate(NamedTuple):
    name: str
    most: int
    within_s: int


FILES = Rate("files", 3000, 60)  # A first visit takes about thirty.
REQUESTS = Rate("requests", 1200, 60)  # Enough for a classroom of guests.
COSTLY = Rate("costly", 120, 60)  # Whatever starts a game, or takes a worker.
SIGN_INS = Rate("sign-ins", 120, 60)
NEW_GUESTS = Rate("guests", 30, 3600)


class TooOften(Refusal):
    def __init__(self, wait_s: int) -> None:
        wait = Duration(wait_s if wait_s < 60 else 60 * ceil(wait_s / 60))
        super().__init__(Message("Too many requests from your network. Try again in {time}.", time=wait))
        self.wait_s = wait_s


class Rates:
    def __init__(self, proxies: Sequence[Network] = ()) -> None:
        self._proxies, self._has_warned = proxies, False
        self._counts: LRUCache[tuple[str, str], tuple[float, int]] = LRUCache(ADDRESSES_REMEMBERED)
        # Session secrets, so that a request is known for a member's before the database is asked.
        self.members: TTLCache[str, None] = TTLCache(ADDRESSES_REMEMBERED, MEMBER_REMEMBERED_S)

    def count(self, request: web.Request, rate: Rate) -> None:
        """Raises TooOften past the limit."""
        key, now = (rate.name, self.address_of(request)), time.monotonic()
        ends_at, count = self._counts.get(key, (now, 0))
        if ends_at <= now:
            ends_at, count = now + rate.within_s, 0
        if count >= rate.most:
            raise TooOften(ceil(ends_at - now))
        self._counts[key] = ends_at, count + 1

    def address_of(self, request: web.Request) -> str:
        """The last hop that is not one of our proxies. One IPv6 customer has a whole /64."""
        forwarded = [hop for header in request.headers.getall("X-Forwarded-For", ()) for hop in header.split(",")]
        address = _parsed(request.remote or "")
        if address and forwarded and address.is_private and not self._is_proxy(address):
            self._warn_of_proxy(address)
        while address and forwarded and self._is_proxy(address):
            address = _parsed(forwarded.pop())
        return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)

    def _is_proxy(self, address: IPv4Address | IPv6Address) -> bool:
        return any(address in network for network in self._proxies)

    def _warn_of_proxy(self, address: IPv4Address | IPv6Address) -> None:
        if not self._has_warned:
            self._has_warned = True
            log.warning("All guests share one rate limit. If %s is your reverse proxy, add it to WEB_PROXIES.", address)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
