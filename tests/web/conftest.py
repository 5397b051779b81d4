import os

import pytest

from tests.support.games import ANN, BOB
from tests.web.browser import AXE, CHROMIUM, chromium
from tests.web.support import Client, http_session, served


@pytest.fixture
def site_options():
    """A module may replace these."""
    return {}


@pytest.fixture
async def address(service, site_options):
    async with served(service, **site_options) as listening_at:
        yield listening_at


@pytest.fixture
async def http():
    async with http_session() as session:
        yield session


@pytest.fixture
def stranger(address, http):
    return Client(address, http)


@pytest.fixture
def guest(address, http):
    async def new(name="", link=None):
        client = Client(address, http)
        assert (await client.become_a_guest(name, link)).status == 200
        return client

    return new


@pytest.fixture
def sign_in(service, address, http):
    async def signed_in(actor):
        client = Client(address, http)
        await client.enter(await service.sign_in.new_link(actor))
        return client

    return signed_in


@pytest.fixture
async def ann(sign_in):
    return await sign_in(ANN)


@pytest.fixture
async def bob(sign_in):
    return await sign_in(BOB)


@pytest.fixture
async def browser():
    require(CHROMIUM, "Browser tests: install Chromium to run them")
    async with chromium() as launched:
        yield launched


@pytest.fixture
async def open_page(browser):
    """Each page is a browser of its own. A script's error, or a breach of the content policy, fails the test."""
    problems = []

    async def opened(address, device, **options):
        context = await browser.new_context(**device, **options)
        context.on("weberror", lambda failure: problems.append(failure.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page = await context.new_page()
        await page.goto(address)
        return page

    yield opened
    assert problems == []


@pytest.fixture
def _axe():
    require(AXE.exists(), "Accessibility tests: run npm ci to install axe-core")


def require(present, how_to_get_it):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(how_to_get_it)
