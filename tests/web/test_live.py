import asyncio
from contextlib import AsyncExitStack

import aiohttp
import pytest

from bot.service.live import watchers
from bot.web.core import guard
from bot.web.live import routes as live
from tests.support.games import ANN, BOB, query, start_duel
from tests.web.support import eventually


@pytest.fixture
def _quick_polls(monkeypatch):
    monkeypatch.setattr(watchers, "POLL_S", 0.01)


async def version_from(socket):
    return int(await socket.receive_str(timeout=10))


async def test_a_shot_in_this_process_is_announced_without_a_poll(service, ann, monkeypatch):
    monkeypatch.setattr(watchers, "POLL_S", 1000)
    duel, first, _ = await start_duel(service)
    async with ann.socket(duel) as socket:
        before = await version_from(socket)
        await service.games.fire(first, "A1")
        assert await version_from(socket) == before + 1 == (await ann.get(f"games/{duel}"))["version"]


@pytest.mark.usefixtures("_quick_polls")
async def test_another_process_is_heard_and_knows_who_is_looking(service, second_service, ann):
    duel, first, _ = await start_duel(service)
    async with ann.socket(duel) as socket:
        before = await version_from(socket)
        await second_service.games.fire(first, "A1")
        assert await version_from(socket) == before + 1
        await eventually(lambda: second_service.watchers.is_watching(ANN.id, duel), True)
        assert not await second_service.watchers.is_watching(BOB.id, duel)
    await eventually(lambda: second_service.watchers.is_watching(ANN.id, duel), False)


async def test_a_watcher_lapses_unless_renewed_and_is_forgotten_with_the_player(service, second_service, clock):
    duel, *_ = await start_duel(service)
    with service.watchers.watch(ANN.id, (await service.games.read(ANN, duel)).view):
        for _ in range(2):
            await service.watchers.poll()
            assert await second_service.watchers.is_watching(ANN.id, duel)
            clock.advance(watchers.LEASE_S)
            assert not await second_service.watchers.is_watching(ANN.id, duel)
        await service.account.forget(ANN)
        await service.watchers.poll()
        assert await query(service, "SELECT * FROM web_watchers") == []


async def test_between_renewals_only_the_page_that_opens_or_closes_is_written(service, clock):
    duel, *_ = await start_duel(service)
    view, opened_at = (await service.games.read(ANN, duel)).view, service.store.now()

    async def leases():
        await service.watchers.poll()
        return dict(await query(service, f"SELECT player_id, expires_at - {opened_at} FROM web_watchers"))

    with service.watchers.watch(ANN.id, view):
        assert await leases() == {ANN.id: watchers.LEASE_S}
        clock.advance(1)
        with service.watchers.watch(BOB.id, view):
            assert await leases() == {ANN.id: watchers.LEASE_S, BOB.id: watchers.LEASE_S + 1}
        assert await leases() == {ANN.id: watchers.LEASE_S}


@pytest.mark.usefixtures("_quick_polls")
async def test_the_database_is_left_alone_once_no_page_is_open(service, ann, statements):
    duel, *_ = await start_duel(service)
    async with ann.socket(duel):
        await eventually(lambda: query(service, "SELECT count(*) FROM web_watchers"), [(1,)])
    await eventually(lambda: query(service, "SELECT count(*) FROM web_watchers"), [(0,)])
    statements.clear()
    await asyncio.sleep(0.1)
    assert statements == []


async def test_a_players_sockets_are_limited_and_are_not_requests_in_flight(ann, monkeypatch):
    monkeypatch.setattr(guard, "MAX_IN_FLIGHT", 2)
    game = await ann.post("games")
    async with AsyncExitStack() as pages:
        for _ in range(watchers.MAX_PAGES_PER_PLAYER):
            await version_from(await pages.enter_async_context(ann.socket(game["id"])))
        async with ann.socket(game["id"]) as one_more:
            assert (await one_more.receive(timeout=10))[:2] == (aiohttp.WSMsgType.CLOSE, live.TOO_MANY_PAGES)
    async with ann.socket(game["id"]) as later:
        assert await version_from(later) == game["version"]


async def test_a_socket_ends_with_its_session(ann, monkeypatch):
    monkeypatch.setattr(live, "PULSE_S", 0.05)
    monkeypatch.setattr(live, "PING_S", 1000)
    async with ann.socket((await ann.post("games"))["id"]) as socket, asyncio.timeout(10):
        assert [await version_from(socket) for _ in range(2)] == [0, 0]
        await ann.post("sign-out")
        async for _ in socket:
            pass
        assert socket.close_code == aiohttp.WSCloseCode.OK
