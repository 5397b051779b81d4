"""Limits what one address may ask for. Those whom Discord has vouched for are limited as players instead."""

import logging
import time
from collections.abc import Sequence
from ipaddress import IPv6Address, IPv6Network
from math import ceil
from typing import NamedTuple

from aiohttp import web
from cachetools import LRUCache, TTLCache

from bot.game.errors import Refusal
from bot.i18n.formats import Duration
from bot.i18n.messages import Message
from bot.web.core.addresses import Address, Network, plain_network, read_address

ADDRESSES_REMEMBERED = 50_000
MEMBER_REMEMBERED_S = 86_400

log = logging.getLogger(__name__)


class Rate(NamedTuple):
    name: str
    most: int
    within_s: int


FILES = Rate("files", 3000, 60)  # A first visit takes about thirty.
REQUESTS = Rate("requests", 1200, 60)  # Enough for a classroom of guests.
COSTLY = Rate("costly", 120, 60)  # Whatever starts a game, or takes a worker.
SIGN_INS = Rate("sign-ins", 120, 60)
# All who launch an Activity come from Discord's proxy, and each takes about eighty files before anybody knows them.
LAUNCHES = Rate("launches", 40_000, 60)
NEW_GUESTS = Rate("guests", 30, 3600)


def rounded_wait(wait_s: float) -> Duration:
    """Up to whole seconds, or past a minute to whole minutes."""
    return Duration(ceil(wait_s) if wait_s < 60 else 60 * ceil(wait_s / 60))


class TooOften(Refusal):
    def __init__(self, rate: Rate, wait_s: int) -> None:
        wait = rounded_wait(wait_s)
        super().__init__(Message("Too many requests from your network. Try again in {time}.", time=wait))
        self.rate, self.wait_s = rate, wait_s


class Rates:
    def __init__(self, proxies: Sequence[Network] = ()) -> None:
        self._proxies = [plain_network(network) for network in proxies]
        self._warnings_given: set[str] = set()
        self._counts: LRUCache[tuple[str, str], tuple[float, int]] = LRUCache(ADDRESSES_REMEMBERED)
        # Session secrets, so that a request is known for a member's before the database is asked.
        self.members: TTLCache[str, None] = TTLCache(ADDRESSES_REMEMBERED, MEMBER_REMEMBERED_S)
        # Likewise, bots' ids by their tokens.
        self.bots: TTLCache[str, int] = TTLCache(ADDRESSES_REMEMBERED, MEMBER_REMEMBERED_S)

    def count(self, request: web.Request, rate: Rate) -> None:
        """Raises TooOften past the limit."""
        self.count_for(self.address_of(request), rate)

    def count_for(self, sender: str, rate: Rate, times: int = 1) -> None:
        """Likewise, for an address or for a bot's id."""
        key, now = (rate.name, sender), time.monotonic()
        ends_at, count = self._counts.get(key, (now, 0))
        if ends_at <= now:
            ends_at, count = now + rate.within_s, 0
        if count + times > rate.most:
            raise TooOften(rate, ceil(ends_at - now))
        self._counts[key] = ends_at, count + times

    def take_back(self, request: web.Request, rate: Rate) -> None:
        """Undoes one `count`."""
        key = rate.name, self.address_of(request)
        if key in self._counts:
            ends_at, count = self._counts[key]
            self._counts[key] = ends_at, max(0, count - 1)

    def address_of(self, request: web.Request) -> str:
        """The last hop that is not one of our proxies. One IPv6 customer has a whole /64."""
        listed = ",".join(request.headers.getall("X-Forwarded-For", ()))
        forwarded = [hop for hop in listed.split(",") if hop.strip()]
        address = read_address(request.remote or "")
        if address and forwarded and address.is_private and not self._is_proxy(address):
            self._warn("All guests share one rate limit. If %s is your reverse proxy, add it to WEB_PROXIES.", address)
        while address and forwarded and self._is_proxy(address):
            if (sender := read_address(forwarded.pop())) is None:
                self._warn("All guests share one rate limit, since %s puts no address in X-Forwarded-For.", address)
                break
            address = sender
        return str(IPv6Network((address.packed, 64), strict=False) if isinstance(address, IPv6Address) else address)

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)

    def _warn(self, warning: str, proxy: Address) -> None:
        if warning not in self._warnings_given:
            self._warnings_given.add(warning)
            log.warning(warning, proxy)
