"""Through a real PgBouncer in transaction mode, with nothing in the URL to say so."""

import asyncio
import os
from contextlib import aclosing

import pytest
import sqlalchemy as sa

from db.admin.migrate import known_revisions, stored_revision, upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.process.support import crash, shots_in
from tests.support.games import grids
from tests.support.pgbouncer import find_pgbouncer, pooled


@pytest.fixture
def pooled_url(postgres_url):
    if not (find_pgbouncer() or os.environ.get("REQUIRE_POSTGRES")):
        pytest.skip("Pooling tests: install PgBouncer to run them")
    with pooled(postgres_url) as url:
        yield url


@pytest.mark.slow
async def test_two_processes_migrate_at_once_and_play(battleship, pooled_url):
    async with Discord(shards=2) as discord:
        bots = [
            BotProcess(discord, shards=(shard,), DATABASE_URL=pooled_url, SHARD_COUNT="2", SHARD_IDS=str(shard))
            for shard in (0, 1)
        ]
        players = [Member(discord, guild=str((2 + n % 2) << 22)) for n in range(10)]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            await asyncio.gather(*(player.slash("start", opponent="easy") for player in players))
            await crash(bots[0])
            for column in (1, 2, 3):
                replies = await asyncio.gather(*(player.slash("fire", target=f"1,{column}") for player in players))
                assert [list(map(shots_in, grids(reply.text))) for reply in replies] == [[column, column]] * 10
            await players[0].slash("leaderboard")
            code, output = await battleship("doctor", **discord.env, DATABASE_URL=pooled_url)
            assert code == 0, output
            assert "trial shot" in output, output
            assert discord.syncs == 1
            assert discord.faults == []
            assert not any("ERROR" in bot.log for bot in bots)
        finally:
            await asyncio.gather(*(bot.__aexit__() for bot in bots))


async def test_migrations_that_begin_in_the_same_instant(pooled_url):
    async with aclosing(Database(pooled_url)) as first, aclosing(Database(pooled_url)) as second:
        await asyncio.gather(upgrade(first), upgrade(second))
        assert [await stored_revision(first) for _ in range(6)] == [known_revisions()[0]] * 6


@pytest.mark.slow
async def test_a_copy_goes_in_and_comes_out_through_the_pooler(battleship, pooled_url):
    await battleship("play", typed="1,1\n")
    assert "2 shots" in (await battleship("db", "copy", pooled_url))[1]
    assert "2 shots" in (await battleship("db", "copy", "sqlite:///back.db", DATABASE_URL=pooled_url))[1]


async def test_a_direct_connection_keeps_its_prepared_statements(postgres_url):
    async with aclosing(Database(postgres_url)) as database, database.read() as connection:
        assert await connection.scalar(sa.text("SELECT count(*) FROM pg_prepared_statements")) > 0


@pytest.mark.parametrize("way", ["postgres_url", "pooled_url"])
async def test_an_option_that_the_server_refuses_is_named(way, postgres_url, pooled_url):
    url = {"postgres_url": postgres_url, "pooled_url": pooled_url}[way]
    async with aclosing(Database(f"{url}?connection_limit=1&colour=red")) as database:
        with pytest.raises(StorageError, match="does not take the URL's option colour"):
            await upgrade(database)
