"""The site behind the manual's own Caddy and nginx configurations, at its root and under a path."""

import json
import socket
import ssl
import sys
from contextlib import AsyncExitStack
from ipaddress import ip_network

import aiohttp
import pytest
from aiohttp.abc import AbstractResolver
from playwright.async_api import expect
from yarl import URL

from bot.game.board.rules import Opponent
from bot.web.accounts import session_routes
from bot.web.core.rates import Rate, Rates
from bot.web.core.site import Access
from tests.loopback.certificates import make_certificate
from tests.process.support import free_port, until
from tests.support.games import ANN, SMALL
from tests.web.browser import CHROMIUM, PHONE, chromium, fire, link, shots_shown
from tests.web.conftest import require
from tests.web.reverse_proxies import HOST, PROGRAMS, manuals_setting, reverse_proxy
from tests.web.support import Client, files_named_by, heard, on_sqlite_alone, served

pytestmark = on_sqlite_alone(
    pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="Visitors need Linux's 127.0.0.2")
)


class OnLoopback(AbstractResolver):
    async def resolve(self, host, port=0, family=socket.AF_INET):
        return [{"hostname": host, "host": "127.0.0.1", "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}]

    async def close(self):
        """It holds nothing."""


@pytest.fixture(params=PROGRAMS)
def program(request):
    require(PROGRAMS[request.param], f"Reverse proxy tests: install {request.param} to run them")
    return request.param


@pytest.fixture
async def certificate(tmp_path):
    return await make_certificate(tmp_path, HOST)


@pytest.fixture(params=["/", "/battleship/"], ids=["at its root", "under a path"])
async def url(request, program, service, certificate, tmp_path):
    public_url = URL(manuals_setting("WEB_URL")).with_port(free_port()).with_path(request.param)
    rates = Rates([ip_network(manuals_setting("WEB_PROXIES"))])
    async with (
        served(service, public_url=public_url, access=Access.OPEN, rates=rates) as address,
        reverse_proxy(program, tmp_path, public_url, address.port, *certificate),
    ):
        yield public_url


@pytest.fixture
async def visitor(url, certificate):
    trust = ssl.create_default_context(cafile=certificate[0])
    async with AsyncExitStack() as sessions:

        async def at(address):
            connector = aiohttp.TCPConnector(resolver=OnLoopback(), ssl=trust, local_addr=(address, 0))
            http = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())
            return Client(url, await sessions.enter_async_context(http))

        yield at


async def test_a_page_and_its_files_arrive(url, visitor):
    client = await visitor("127.0.0.2")
    paths = await files_named_by(client, "game/1")
    assert {(await client.send("GET", path)).status for path in paths} == {200}
    for pasted, meant in ((str(url).rstrip("/"), url), (f"{url}game/1).", url / "game/1")):
        async with client.http.get(pasted, raise_for_status=True) as answer:
            assert answer.url.path == meant.path


async def test_a_cookie_signs_in_and_a_shot_goes_over_the_socket(service, url, visitor):
    ann = await visitor("127.0.0.2")
    (cookie,) = (await ann.enter(await service.sign_in.new_link(ANN))).cookies.values()
    assert cookie["secure"] is True
    assert cookie["path"] == url.path
    game = await ann.post("games", opponent="solo")
    async with ann.following(f"game/{game['id']}") as live:
        await heard(live)
        await live.send_json({"stamp": game["stamp"], "cells": [7]})
        assert (await heard(live))["target"]["latest"] == [7]


async def test_each_visitor_has_a_rate_limit_of_their_own_whatever_they_claim(visitor, monkeypatch):
    async def new_guest(address, claimed):
        client = await visitor(address)
        client.headers["X-Forwarded-For"] = claimed
        return (await client.become_a_guest()).status

    monkeypatch.setattr(session_routes, "NEW_GUESTS", Rate("guests", 2, 3600))
    assert [await new_guest("127.0.0.2", f"192.0.2.{number}") for number in range(3)] == [200, 200, 429]
    assert await new_guest("127.0.0.3", "127.0.0.2") == 200


async def test_a_browser_plays(service, url):
    require(CHROMIUM, "Browser tests: install Chromium to run them")
    await service.games.start(ANN, SMALL, Opponent.SOLO)
    received = []
    async with chromium(f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--ignore-certificate-errors") as browser:
        page = await browser.new_page(**PHONE)
        page.on("websocket", lambda live: live.on("framereceived", lambda text: received.append(json.loads(text))))
        await page.goto(await service.sign_in.new_link(ANN))
        await page.locator(".entry").tap()
        await until(lambda: any(message.get("topic", "").startswith("game/") for message in received), seconds=20)
        await fire(page, 0)
        await until(lambda: received[-1].get("content", {}).get("target", {}).get("latest") == [0], seconds=20)
        await page.reload()
        await expect(shots_shown(page)).to_have_count(1)
        await link(page, "Home").tap()
        await expect(link(page, "Profile")).to_be_visible()
        assert page.url == str(url)
