"""Which kinds of address the site and its metrics answer on."""

import socket

import pytest
from yarl import URL

from bot.exits import Fatal
from bot.hosting.metrics import Metrics, serving_metrics
from bot.web.core.site import Site
from bot.web.server import serving_web
from tests.process.support import free_port
from tests.web.support import on_sqlite_alone


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


pytestmark = on_sqlite_alone()
needs_ipv6 = pytest.mark.skipif(not has_ipv6_loopback(), reason="This machine has no IPv6")
HOSTS = [
    pytest.param("::", ["127.0.0.1", "[::1]"], marks=needs_ipv6),
    pytest.param("::1", ["[::1]"], marks=needs_ipv6),
    ("localhost", ["127.0.0.1"]),
]


@pytest.mark.parametrize(("host", "reached_at"), HOSTS)
async def test_the_site(service, http, host, reached_at):
    port = free_port()
    async with serving_web(Site(service, URL("https://play.example/")), host, port):
        for address in reached_at:
            async with http.get(f"http://{address}:{port}/", headers={"Host": "play.example"}) as answer:
                assert answer.status == 200


@pytest.mark.parametrize(("host", "reached_at"), HOSTS)
async def test_the_metrics(service, http, host, reached_at):
    port = free_port()
    async with serving_metrics(Metrics(service, None, None), host, port):
        for address in reached_at:
            async with http.get(f"http://{address}:{port}/health") as answer:
                assert answer.status == 200


async def test_a_malformed_host_is_explained(service):
    with pytest.raises(Fatal, match=r"That is no address or name\. Check WEB_HOST"):
        async with serving_web(Site(service, URL("https://play.example/")), "127..1", free_port()):
            pass
