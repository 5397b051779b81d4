"""Rules of the service that are otherwise seen only through a screen."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.service.core.admission import Admission
from bot.service.core.errors import StaleBoard, WhichGame
from tests.support.games import ANN, BOB, CAT, SMALL, STANDARD, query, start_duel, win, win_duel


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.mark.parametrize(("rules", "rated"), [(STANDARD, True), (SMALL, False)])
async def test_only_a_standard_duel_is_rated(service, rules, rated):
    ended = await win_duel(service, ANN, BOB, rules)
    assert bool(await service.standings.rating_changes(ended.id)) == rated


async def test_a_tap_on_a_finished_solo_game_is_refused_and_on_a_finished_duel_shows_its_end(service):
    for ended, refusal in ((await win(service, ANN), NotNow), (await win_duel(service, ANN, BOB), StaleBoard)):
        with pytest.raises(refusal):
            await service.games.tap(ANN, ended.id, ended.stamp, 15)


async def test_a_board_mentions_the_player_who_is_waited_for_unless_they_posted_it(service):
    game_id, first, second = await start_duel(service)
    view = (await service.games.show(first, game_id)).view
    assert [await service.notices.whom_to_mention(view, by) for by in (second, first)] == [first.id, None]


async def test_the_inbox_puts_your_turn_first_and_a_running_clock_before_none(service):
    solo = (await service.games.start(ANN, SMALL, Opponent.SOLO)).view.id
    duels = []
    for rival, anns_turn in ((BOB, False), (CAT, True)):
        game_id, first, _ = await start_duel(service, ANN, rival)
        if (first is ANN) != anns_turn:
            await service.games.fire(first, "A1", game_id)
        duels.append(game_id)
    assert [view.id for view in await service.games.inbox(ANN)] == [duels[1], solo, duels[0]]


async def test_draining_ends_with_the_last_request():
    admission = Admission()
    with admission.admit(ANN.id):
        draining = asyncio.create_task(admission.drain())
        await asyncio.sleep(0)
        assert not draining.done()
    await asyncio.wait_for(draining, 5)


async def test_naming_one_of_two_games_stops_the_other_from_asking(service):
    duel_id, first, _ = await start_duel(service)
    if first is ANN:
        await service.games.fire(ANN, "A1")
    solo = (await service.games.start(ANN, STANDARD, Opponent.SOLO)).view.id
    await service.games.fire(BOB, "A1", duel_id)
    with pytest.raises(WhichGame):
        await service.games.fire(ANN, "B1")
    await service.games.fire(ANN, "B1", solo)
    assert (await service.games.fire(ANN, "B2")).view.id == solo


async def test_a_board_does_not_mention_a_player_who_is_watching(service, monkeypatch):
    game_id, first, second = await start_duel(service)
    view = (await service.games.show(first, game_id)).view
    monkeypatch.setattr(service.watchers, "is_watching", AsyncMock(return_value=True))
    assert await service.notices.whom_to_mention(view, second) is None


async def test_a_private_game_against_the_computer_writes_no_job(service):
    before = await query(service, "SELECT * FROM jobs")
    await service.games.start(ANN, STANDARD, Opponent.EASY)
    await service.games.fire(ANN, "A1")
    assert await query(service, "SELECT * FROM jobs") == before
