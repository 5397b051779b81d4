from ipaddress import ip_network

import pytest
from aiohttp.test_utils import make_mocked_request

from bot.web.core import guard
from bot.web.core.rates import NEW_GUESTS, Rate, Rates
from bot.web.core.site import Access
from tests.web.support import Client, on_sqlite_alone

pytestmark = on_sqlite_alone()


@pytest.fixture
def site_options():
    return {"access": Access.OPEN}


async def test_an_address_makes_only_so_many_guests_whatever_it_claims_to_be(address, http):
    for number in range(NEW_GUESTS.most + 1):
        client = Client(address, http)
        client.headers["X-Forwarded-For"] = f"192.0.2.{number}"
        answer = await client.become_a_guest()
        assert answer.status == (200 if number < NEW_GUESTS.most else 429)
    assert (await answer.json())["error"] == "Too many requests from your network. Try again in 1 hour."
    assert 3500 < int(answer.headers["Retry-After"]) <= 3600


async def test_strangers_use_up_their_address_and_members_play_on(ann, stranger, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS", Rate("test", 3, 60))
    paths = "", "api/session", "api/watch", "invite/x"
    assert [(await stranger.send("GET", path)).status for path in paths] == [200, 200, 200, 429]
    assert (await ann.send("GET", "api/home")).status == 200


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.66, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("198.51.100.9", "192.0.2.7", "198.51.100.9"),
        ("::ffff:10.0.0.1", "2001:db8::1:2:3:4", "2001:db8::/64"),
        ("10.0.0.1", "192.0.2.7:50000", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.66:1, 192.0.2.7:50000, 10.0.0.2:443", "192.0.2.7"),
        ("10.0.0.1", "[2001:db8::1]", "2001:db8::/64"),
        ("10.0.0.1", "[2001:db8::1]:50000", "2001:db8::/64"),
        ("10.0.0.1", '"[2001:DB8::1]:50000"', "2001:db8::/64"),
        ("10.0.0.1", "2001:db8:0:0:0:0:0:1:50000", "2001:db8::/64"),
        ("10.0.0.1", "fe80::1%eth0", "fe80::/64"),
        ("10.0.0.1", "::ffff:192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "::ffff:192.0.2.7:50000", "192.0.2.7"),
        ("10.0.0.1", "[::ffff:c000:207]:50000", "192.0.2.7"),
        ("10.0.0.1", "64:ff9b::192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.7, ,", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.66, unknown", "10.0.0.1"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_configured_proxy(service, peer, forwarded, counted):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": forwarded}).clone(remote=peer)
    assert Rates([ip_network("10.0.0.0/8")]).address_of(request) == counted


def test_a_proxy_may_be_named_as_a_socket_for_both_kinds_of_address_shows_it(service):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": "192.0.2.7"}).clone(remote="::ffff:10.0.0.1")
    assert Rates([ip_network("::ffff:10.0.0.0/104")]).address_of(request) == "192.0.2.7"


def test_the_host_is_told_once_of_a_proxy_that_names_no_address(service, caplog):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": "unknown"}).clone(remote="10.0.0.1")
    rates = Rates([ip_network("10.0.0.0/8")])
    for _ in range(2):
        rates.address_of(request)
    assert caplog.text.count("puts no address in X-Forwarded-For") == 1
