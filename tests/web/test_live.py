import asyncio
from contextlib import AsyncExitStack

import aiohttp
import pytest

from bot.game.board.rules import STANDARD, Opponent
from bot.game.match.states import Pace
from bot.service.live import watchers
from bot.web.core import guard
from bot.web.live import routes as live
from db.live import news
from tests.lobby.support import FAY, hunt
from tests.process.support import until
from tests.support.games import ANN, BOB, SMALL, query, start_duel
from tests.web.support import eventually, heard, hidden_cells


@pytest.fixture
def _quick_polls(monkeypatch):
    monkeypatch.setattr(watchers, "POLL_S", 0.01)


async def test_a_shot_in_this_process_is_sent_without_a_poll(service, ann, monkeypatch):
    monkeypatch.setattr(watchers, "POLL_S", 1000)
    duel, first, _ = await start_duel(service)
    async with ann.following(f"game/{duel}") as socket:
        before = await heard(socket)
        await service.games.fire(first, "A1")
        assert before != await heard(socket) == await ann.get(f"games/{duel}")


@pytest.mark.usefixtures("_quick_polls")
async def test_another_process_is_heard_and_knows_who_is_looking(service, second_service, ann):
    duel, first, _ = await start_duel(service)
    async with ann.following(f"game/{duel}") as socket:
        before = await heard(socket)
        await second_service.games.fire(first, "A1")
        assert (await heard(socket))["version"] == before["version"] + 1
        await eventually(lambda: second_service.watchers.is_watching(ANN.id, duel), True)
        assert not await second_service.watchers.is_watching(BOB.id, duel)
    await eventually(lambda: second_service.watchers.is_watching(ANN.id, duel), False)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_on_postgresql_another_process_is_heard_without_a_poll(service, second_service, ann, monkeypatch):
    monkeypatch.setattr(watchers, "POLL_S", 1000)
    monkeypatch.setattr(news, "CHECK_EVERY_S", 0.2)
    listening = asyncio.create_task(service.store.bus.listen())
    await until(lambda: service.store.database.hears_others)
    await asyncio.sleep(0.5)  # The connection's own checks must not break it.
    duel, first, _ = await start_duel(service)
    async with ann.following(f"game/{duel}") as socket:
        before = await heard(socket)
        await second_service.games.fire(first, "A1")
        assert (await heard(socket))["version"] == before["version"] + 1
    listening.cancel()
    await asyncio.wait([listening])


async def test_home_hears_of_a_game_that_begins_and_ends(service, ann):
    async with ann.following("inbox") as socket:
        assert (await heard(socket))["games"] == []
        await service.games.start(ANN, SMALL, Opponent.SOLO)
        assert len((await heard(socket))["games"]) == 1
        await service.games.resign(ANN)
        assert (await heard(socket))["games"] == []


async def test_no_message_counts_the_shots_of_a_rival_who_is_ahead(service, clock, ann, sign_in):
    game_id = (await service.duels.challenge(ANN, STANDARD, 86_400, FAY.person, Pace.OWN)).view.id
    await service.duels.accept(FAY, game_id)
    rival = await sign_in(FAY)
    await rival.fire(await rival.get(f"games/{game_id}"), 0)
    async with AsyncExitStack() as stack:
        tabs = [(ann, "inbox"), (ann, f"game/{game_id}")]
        sockets = [await stack.enter_async_context(client.following(topic)) for client, topic in tabs]
        before = [await heard(socket) for socket in sockets]
        await hunt(service, FAY, game_id, misses=4)
        assert [await ann.get("inbox"), *[await client.get(f"games/{game_id}") for client, _ in tabs[1:]]] == before
        await ann.fire(before[1], (await hidden_cells(service, game_id))[1][0])
        inbox, own = [await heard(socket) for socket in sockets]
    assert inbox["games"][0]["misses"] == own["target"]["misses"] != []
    assert len(own["own"]["misses"]) + sum(map(len, own["own"]["hits"])) <= 2


async def test_a_watcher_lapses_unless_renewed_and_is_forgotten_with_the_player(service, second_service, clock):
    duel, *_ = await start_duel(service)
    with service.watchers.watch(duel, lambda: None, ANN.id):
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
    opened_at = service.store.now()

    async def leases():
        await service.watchers.poll()
        return dict(await query(service, f"SELECT player_id, expires_at - {opened_at} FROM web_watchers"))

    with service.watchers.watch(duel, lambda: None, ANN.id):
        assert await leases() == {ANN.id: watchers.LEASE_S}
        clock.advance(1)
        with service.watchers.watch(duel, lambda: None, BOB.id):
            assert await leases() == {ANN.id: watchers.LEASE_S, BOB.id: watchers.LEASE_S + 1}
        assert await leases() == {ANN.id: watchers.LEASE_S}


@pytest.mark.usefixtures("_quick_polls")
async def test_the_database_is_left_alone_once_no_page_is_open(service, ann, statements):
    duel, *_ = await start_duel(service)
    async with ann.following(f"game/{duel}"):
        await eventually(lambda: query(service, "SELECT count(*) FROM web_watchers"), [(1,)])
    await eventually(lambda: query(service, "SELECT count(*) FROM web_watchers"), [(0,)])
    statements.clear()
    await asyncio.sleep(0.1)
    assert statements == []


async def test_a_players_sockets_are_limited_and_are_not_requests_in_flight(ann, monkeypatch):
    monkeypatch.setattr(guard, "MAX_IN_FLIGHT", 2)
    async with AsyncExitStack() as pages:
        for _ in range(live.MAX_TABS_PER_PLAYER):
            await heard(await pages.enter_async_context(ann.following("inbox")))
        async with ann.socket() as one_more:
            assert (await one_more.receive(timeout=10))[:2] == (aiohttp.WSMsgType.CLOSE, live.TOO_MANY_PAGES)
    async with ann.following("inbox") as later:
        assert (await heard(later))["games"] == []


@pytest.mark.parametrize("ending", ["sign-out", "forget-me"])
async def test_a_socket_ends_with_its_session(ann, ending):
    async with ann.following("inbox") as socket, asyncio.timeout(10):
        await heard(socket)
        await ann.post(ending)
        async for _ in socket:
            pass
        assert socket.close_code == live.SIGNED_OUT
