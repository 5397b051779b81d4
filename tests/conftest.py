import asyncio
import logging
import os
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from random import Random
from uuid import uuid4

import pytest
import simcord
from hypothesis import settings
from sqlalchemy import make_url

from bot.chat.client.client import BattleshipClient
from bot.service.service import open_service
from bot.service.workers.pool import Pool
from db.admin.migrate import upgrade
from db.core.engine import Database
from tests.support.chat import Server
from tests.support.games import Clock
from tests.support.migrated import migrated
from tests.support.statements import statements_sent
from tests.support.wine import BEYOND_WINE, is_wine

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


def pytest_runtest_setup(item):
    if is_wine() and item.originalname in BEYOND_WINE:
        pytest.skip(BEYOND_WINE[item.originalname])


@pytest.fixture
def symlinks(tmp_path):
    """For a test that makes symbolic links."""
    link = tmp_path / "probe-link"
    with suppress(OSError):
        link.symlink_to(tmp_path)
    if not link.is_symlink():
        pytest.skip("Symbolic links: Windows makes them only in Developer Mode, and Wine not at all")
    link.unlink()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


async def on_the_server(statement):
    import asyncpg

    connection = await asyncpg.connect(POSTGRES_URL)
    await connection.execute(statement)
    await connection.close()


def url_of_database(name):
    return make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)


@pytest.fixture(scope="session")
def postgres_template():
    """A database with the latest schema, since copying one is quicker than migrating. None without PostgreSQL."""
    if not POSTGRES_URL:
        yield None
        return
    name = f"template_{uuid4().hex}"

    async def create():
        await on_the_server(f"CREATE DATABASE {name}")
        async with aclosing(Database(url_of_database(name))) as database:
            await upgrade(database)

    with ThreadPoolExecutor(1) as thread:  # The tests' own thread has an event loop, which must stay as it is.
        thread.submit(asyncio.run, create()).result()
        yield name
        thread.submit(asyncio.run, on_the_server(f"DROP DATABASE {name}")).result()


@pytest.fixture
async def postgres_url(request, postgres_template):
    """A database of its own for each test. It is empty, unless the test has a `service`."""
    if not POSTGRES_URL:
        if os.environ.get("REQUIRE_POSTGRES") or os.environ.get("CI") == "true":
            pytest.fail("PostgreSQL is required here, but TEST_POSTGRES_URL is not set")
        pytest.skip("PostgreSQL tests: set TEST_POSTGRES_URL to run them")
    name, template = f"test_{uuid4().hex}", postgres_template if "service" in request.fixturenames else "template1"
    await on_the_server(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield url_of_database(name)
    await on_the_server(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def statements():
    """The SQL that any connection sends."""
    with statements_sent() as sent:
        yield sent


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def service(database_url, clock):
    async with open_service(await migrated(database_url), Random(1), clock) as opened:
        yield opened


@pytest.fixture
async def second_service(service, database_url, clock):
    """Another process's view of the same database: it shares no lock and no cache with `service`."""
    async with open_service(database_url, Random(2), clock) as opened:
        yield opened


@pytest.fixture(autouse=True)
def _workers_on_threads(request, monkeypatch):
    """A process is slow to start, and at its low priority starves beside other tests. Work is still pickled."""

    async def run_on_a_thread(_, work):
        result = await asyncio.to_thread(pickle.loads(pickle.dumps(work)))
        return pickle.loads(pickle.dumps(result))

    if request.module.__name__ != "tests.jobs.test_workers":
        monkeypatch.setattr(Pool, "run", run_on_a_thread)


@pytest.fixture(autouse=True)
def _no_logged_errors(request, caplog):
    """Errors in buttons and autocomplete are only logged, so an unexpected log line fails the test."""
    yield
    if not request.node.get_closest_marker("logs_errors"):
        assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def pytest_terminal_summary(terminalreporter):
    """One line for each reason, where pytest's own summary would give one for each test."""
    for reason, tests in Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])).items():
        terminalreporter.write_line(f"{reason} ({tests} tests)")


@pytest.fixture
async def server(sqlite_url, clock):
    """The real client against a simulated Discord. The only place that starts simcord."""
    async with open_service(await migrated(sqlite_url), Random(1), clock) as service:
        env = simcord.Env(BattleshipClient(service, shard_count=1), settle_timeout=120)
        await env.start()
        yield Server(env, service)
        await env.shutdown()
        env.raise_errors()


@pytest.fixture
def ann(server):
    return server.join("Ann")


@pytest.fixture
def bob(server):
    return server.join("Bob")


@pytest.fixture
def admin(server):
    return server.join("Admin", admin=True)
