from random import Random

import pytest
import simcord

from bot.chat.client import BattleshipClient
from bot.service.service import open_service
from tests.chat.server import Server
from tests.migrated import migrated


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
