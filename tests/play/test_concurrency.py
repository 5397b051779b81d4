"""Two services on one database stand for two processes."""

import asyncio

import pytest

from bot.game.board.rules import Opponent
from bot.service.core.errors import AlreadyApplied
from tests.support.games import ANN, GUILD, SMALL, STANDARD, query, ship_cells, successes


async def test_simultaneous_shots_are_applied_one_after_another(service, second_service):
    await service.games.start(ANN, STANDARD, Opponent.EASY)
    both = [service, second_service]
    shots = await successes(*(both[col % 2].games.fire(ANN, f"1,{col}") for col in range(1, 11)))
    assert sorted(shot.view.target.chart.fired.bit_count() for shot in shots) == list(range(1, 11))
    assert await query(service, "SELECT seat, volley FROM shots ORDER BY volley") == [(n % 2, n) for n in range(20)]


async def test_two_winning_shots_make_one_win(service, second_service):
    await service.games.start(ANN, SMALL, Opponent.SOLO)
    *others, last = await ship_cells(service, ANN)
    for cell in others:
        await service.games.fire(ANN, cell)
    assert len(await successes(*(each.games.fire(ANN, last) for each in (service, second_service) * 2))) == 1
    assert (await service.standings.stats(GUILD, ANN.id)).overall.wins == 1


async def test_simultaneous_starts_make_one_game_per_channel_and_ten_in_all(service, second_service):
    actors = [ANN._replace(channel_id=channel) for channel in range(1, 14)]
    pairs = [(service, actors), (second_service, actors[:1] + actors[::-1])]
    started = await successes(*(each.games.start(a, SMALL, Opponent.SOLO) for each, order in pairs for a in order))
    assert len(started) == len({snapshot.view.channel_id for snapshot in started}) == 10


async def test_an_interaction_is_applied_once_even_to_a_later_game(service, second_service):
    await service.games.start(ANN, SMALL, Opponent.SOLO)
    await service.games.resign(ANN._replace(interaction_id=9))
    later = await service.games.start(ANN, SMALL, Opponent.SOLO)
    with pytest.raises(AlreadyApplied):
        await second_service.games.resign(ANN._replace(interaction_id=9))
    assert await service.games.show(ANN) == later


async def test_one_failing_move_does_not_sink_its_batch(service):
    players = [ANN._replace(id=number, interaction_id=number) for number in range(1, 21)]
    await successes(*(service.games.start(player, STANDARD, Opponent.SOLO) for player in players))
    again = [player if player.id == 7 else player._replace(interaction_id=player.id + 100) for player in players]
    assert len(await successes(*(service.games.fire(player, "1,1") for player in again))) == 19
    assert await query(service, "SELECT count(*) FROM shots") == [(19,)]


async def test_a_cancelled_call_leaves_whole_turns_and_no_lock(service):
    await service.games.start(ANN, STANDARD, Opponent.EASY)
    for step in range(10):
        task = asyncio.create_task(service.games.fire(ANN, f"2,{step + 1}"))
        await asyncio.sleep(step / 2000)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
    own, other = (await service.games.fire(ANN, "1,1")).view.boards
    assert own.chart.fired.bit_count() == other.chart.fired.bit_count()
