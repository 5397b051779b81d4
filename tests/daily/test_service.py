from random import Random

import pytest

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.game.match.states import Status
from bot.service.service import open_service
from tests.support.games import ANN, BOB, GUILD, SMALL, finish, query, ship_cells, solve, successes


async def test_everybody_gets_the_same_board_and_tomorrow_another(service, second_service, clock):
    await successes(service.daily.play(ANN), second_service.daily.play(BOB._replace(guild_id=9)))
    today = await ship_cells(service, ANN)
    assert today == await ship_cells(service, BOB)
    await service.games.resign(ANN)
    clock.advance(days=1)
    await service.daily.play(ANN)
    assert await ship_cells(service, ANN) != today


async def test_another_installation_has_another_board(tmp_path, clock):
    fleets = []
    for seed in (1, 2):
        async with open_service(f"sqlite:///{tmp_path}/{seed}.db", Random(seed), clock) as service:
            await service.daily.play(ANN)
            fleets.append(await ship_cells(service, ANN))
    assert fleets[0] != fleets[1]


async def test_one_try_across_servers_and_processes_even_after_leaving_at_once(service, second_service):
    abroad = ANN._replace(guild_id=9, channel_id=9)
    await successes(service.daily.play(ANN), second_service.daily.play(abroad))
    await service.daily.play(ANN)
    with pytest.raises(NotNow, match="no hints"):
        await service.coach.hint(ANN)
    await service.games.resign(ANN)
    assert (await service.daily.play(abroad)).view.status is Status.VOID
    assert await query(service, "SELECT count(*) FROM games") == [(1,)]


async def test_it_shares_a_channel_with_another_game_and_typing_reaches_the_one_last_used(service):
    game = (await service.games.start(ANN, SMALL, Opponent.SOLO)).view
    puzzle = (await service.daily.play(ANN)).view
    assert (await service.games.fire(ANN, "1,1")).view.id == puzzle.id
    await service.games.tap(ANN, game.id, game.stamp, 0)
    assert (await service.games.fire(ANN, "1,2")).view.id == game.id
    await service.daily.play(ANN)
    assert (await finish(service, ANN)).id == puzzle.id
    assert (await service.games.show(ANN, game.id)).view.target.chart.fired == 0b11


async def test_it_starts_even_at_the_limit_of_live_games(service):
    for channel in range(1, 11):
        await service.games.start(ANN._replace(channel_id=channel), SMALL, Opponent.SOLO)
    await service.daily.play(ANN)
    assert len(await service.games.live(ANN)) == 11


async def test_finishing_after_midnight_counts_for_its_own_day(service, clock):
    await solve(service, BOB, misses=7)
    started = (await service.daily.play(ANN)).view
    clock.advance(days=1)
    assert (await service.daily.play(ANN)).view.id == started.id
    late = await service.daily.result(await finish(service, ANN, misses=6), GUILD)
    assert late.place == 1
    assert late.streak == 1
    assert 17 <= late.par <= 100
    assert (await service.daily.result(await solve(service, ANN), GUILD)).streak == 2
    streaks = []
    for _ in range(2):
        clock.advance(days=1)
        streaks.append((await service.standings.stats(GUILD, ANN.id)).daily_streak)
    assert streaks == [2, 0]
