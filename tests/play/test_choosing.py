"""Several of one player's games in one channel."""

import pytest

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.service.core.errors import AlreadyPlaying, WhichGame
from bot.service.core.views import NO_CHANNEL
from bot.service.play.choosing import FIRING
from tests.support.games import ANN, BOB, CAT, STANDARD, start_duel


async def duel_waiting_for(service, rival):
    game_id, first, _ = await start_duel(service, ANN, rival, STANDARD)
    if first == ANN:
        await service.games.fire(ANN, "J10", game_id)
    return game_id


async def test_duels_a_computer_game_and_a_daily_share_a_channel(service):
    duels = [await duel_waiting_for(service, rival) for rival in (BOB, CAT)]
    computer = (await service.games.start(ANN, STANDARD, Opponent.EASY)).view.id
    daily = (await service.daily.play(ANN)).view.id
    assert [view.id for view in await service.games.live(ANN)] == [*duels, computer, daily]
    with pytest.raises(AlreadyPlaying):
        await service.games.start(ANN, STANDARD, Opponent.SOLO)
    await service.daily.play(ANN)
    assert (await service.games.fire(ANN, "A1")).view.id == daily
    with pytest.raises(NotNow, match="no hints in the daily"):
        await service.coach.hint(ANN)
    await service.games.fire(ANN, "A1", computer)
    assert (await service.games.fire(ANN, "A2")).view.id == computer


async def test_the_answer_to_a_duel_never_lands_in_the_daily_unasked(service):
    duel = await duel_waiting_for(service, BOB)
    daily = (await service.daily.play(ANN)).view
    await service.games.fire(BOB, "A1")
    await service.games.tap(ANN, daily.id, daily.stamp, 99)  # A tap says nothing about the next typed shot.
    for request in (service.games.fire(ANN, "B2"), service.games.resign(ANN)):
        with pytest.raises(WhichGame):
            await request
    assert [view.id for view in await service.games.able_here(ANN, FIRING)] == [daily.id, duel]
    assert (await service.games.fire(ANN, "B2", daily.id)).view.target.chart.fired.bit_count() == 2
    assert (await service.games.fire(ANN, "B3")).view.id == daily.id  # It asks only once.


async def test_a_shot_never_falls_through_to_the_one_game_that_fits(service):
    answered = await duel_waiting_for(service, BOB)
    await duel_waiting_for(service, CAT)
    await service.games.fire(BOB, "A1")
    with pytest.raises(NotNow, match="not your turn"):
        await service.games.fire(ANN, "B2")
    assert [view.id for view in await service.games.able_here(ANN, FIRING)] == [answered]


async def test_a_front_end_without_channels_blocks_nothing_and_moves_nothing(service):
    nowhere = ANN._replace(channel_id=NO_CHANNEL)
    here = (await service.games.start(ANN, STANDARD, Opponent.EASY)).view.id
    for _ in range(2):
        await service.games.start(nowhere, STANDARD, Opponent.EASY)
    await service.games.move_here(nowhere, here)
    assert (await service.games.fire(ANN, "A1")).view.id == here
