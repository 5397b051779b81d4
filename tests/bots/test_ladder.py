import asyncio
import statistics
from contextlib import aclosing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.yardsticks import guesses_on
from bot.game.board.rules import COMPUTERS, Opponent
from bot.game.bots import ladder
from bot.game.bots.ladder import Figure
from bot.game.errors import NotNow
from bot.game.match.states import Person
from bot.service.bots.boards import Shot
from bot.service.bots.errors import BoardIsOver, NoSuchBoard
from bot.service.bots.yardsticks import yardstick_results
from bot.service.service import open_service
from db.admin.copy import copy_database
from db.core.engine import Database
from tests.bots.support import leave_boards, open_boards, placed_bot, play_boards, sink
from tests.support.games import ANN, BOB, query


@pytest.fixture
async def bot(service):
    return (await service.bots.create(ANN, "Hunter")).bot


async def figure(service, bot):
    return (await service.ladder.runs(bot))[0].figure


async def bots_on_the_ladder(service):
    return [rung for rung in await service.ladder.rungs(ANN.id) if isinstance(rung.who, Person)]


@given(st.lists(st.integers(17, 100), min_size=2, max_size=50))
def test_a_figure_is_the_mean_and_its_standard_error(results):
    found = Figure.of(results)
    assert found.mean == pytest.approx(statistics.mean(results))
    assert found.standard_error == pytest.approx(statistics.stdev(results) / len(results) ** 0.5, abs=1e-6)


async def test_a_board_counts_as_100_until_it_is_sunk(service, bot):
    first, second = await open_boards(service, bot, 2)
    assert await figure(service, bot) == Figure.of([100, 100])
    await sink(service, bot, first, 40)
    await service.bot_boards.fire(bot, [Shot(second, 0)])
    assert await figure(service, bot) == Figure.of([40, 100])


async def test_a_board_that_is_left_stays_at_100(service, bot, clock):
    (left,) = await open_boards(service, bot, 1)
    clock.advance(ladder.BOARD_LIFE_S - 1)
    assert await open_boards(service, bot, 1) == [left]
    clock.advance(1)
    assert await open_boards(service, bot, 1) != [left]
    with pytest.raises(BoardIsOver):
        await sink(service, bot, left)
    assert await figure(service, bot) == Figure.of([100, 100])


async def test_two_processes_deal_no_more_than_was_asked(service, second_service, bot):
    await asyncio.gather(service.bot_boards.fill_up(bot, 25), second_service.bot_boards.fill_up(bot, 25))
    assert (await figure(service, bot)).boards == 25


async def test_a_place_takes_200_boards_and_is_among_the_levels(service, bot, clock):
    await play_boards(service, bot, [17] * 20)
    await leave_boards(service, clock, bot, 179)
    assert await bots_on_the_ladder(service) == []
    await service.bot_boards.fill_up(bot, 80)
    rungs = await service.ladder.rungs(ANN.id)
    assert [getattr(rung.who, "name", "") for rung in rungs] == ["EXPERT", "HARD", "NORMAL", "Hunter [bot]", "EASY"]
    assert rungs[3].place == 4
    assert rungs[3].figure == Figure.of([17] * 20 + [100] * 180)


async def test_only_the_last_boards_are_counted_and_stored(service, bot, monkeypatch):
    monkeypatch.setattr(ladder, "BOARDS_COUNTED", 3)
    (oldest,) = await open_boards(service, bot, 1)
    await sink(service, bot, oldest, 90)
    await play_boards(service, bot, [20, 30, 40])
    assert await figure(service, bot) == Figure.of([20, 30, 40])
    assert await query(service, "SELECT count(*) FROM shots") == [(90,)]
    with pytest.raises(NoSuchBoard):
        await service.bot_boards.read(bot, oldest)


async def test_a_page_has_the_spread_and_the_best_and_worst_games(service, clock):
    bot, _ = await placed_bot(service, clock, ANN, guesses=(50, 30, 70, 50))
    page = await service.ladder.profile(BOB.id, bot.player.handle)
    assert page.spread == {30: 1, 50: 2, 70: 1, 100: 196}
    assert (page.best.guesses, page.worst.guesses) == (30, 70)
    assert (await service.bot_boards.read(bot, page.best.game_id)).view.target.chart.fired.bit_count() == 30


async def test_a_run_that_begins_badly_cannot_be_dropped(service, bot):
    await play_boards(service, bot, [99])
    with pytest.raises(NotNow, match="1 of the 200"):
        await service.bot_boards.start_afresh(bot)


async def test_a_fresh_start_hides_no_run(service, clock, monkeypatch):
    bot, _ = await placed_bot(service, clock, ANN)
    bad = await figure(service, bot)
    (still_open, *_) = await open_boards(service, bot, 1)
    await service.bot_boards.start_afresh(bot)
    with pytest.raises(BoardIsOver):
        await sink(service, bot, still_open)
    monkeypatch.setattr(ladder, "BOARDS_COUNTED", 200)  # So that the new boards push the old ones out.
    await play_boards(service, bot, [17] * 5)
    assert [(rung.version, rung.figure) for rung in await bots_on_the_ladder(service)] == [(1, bad)]
    await leave_boards(service, clock, bot, 195)
    better = Figure.of([17] * 5 + [100] * 195)
    assert [(rung.version, rung.figure) for rung in await bots_on_the_ladder(service)] == [(2, better)]
    assert [run.figure for run in (await service.ladder.profile(None, bot.player.handle)).runs] == [better, bad]


async def test_a_bots_games_reach_no_table_of_people(service, bot):
    await play_boards(service, bot, [17])
    for table in ("standings", "standard_standings", "ratings", "achievements", "recordings", "jobs"):
        assert await query(service, f"SELECT count(*) FROM {table}") == [(0,)], table
    assert await service.profiles.person(handle=bot.player.handle) is None


async def test_a_copy_of_the_database_has_the_bot_and_its_token(service, tmp_path):
    bot, token = await service.bots.create(ANN, "Hunter")
    await play_boards(service, bot, [33])
    async with aclosing(Database(f"sqlite:///{tmp_path}/copy.db")) as target:
        await copy_database(service.store.database, target, lambda *_: None, force=False)
    async with open_service(f"sqlite:///{tmp_path}/copy.db") as copied:
        assert await figure(copied, await copied.bots.with_token(token)) == Figure.of([33])


@pytest.mark.parametrize("level", COMPUTERS)
def test_the_yardsticks_are_of_the_levels_as_they_fire_now(level):
    stored = yardstick_results()[level]
    same = [guesses_on(level, board) == stored[board] for board in range(10)]
    assert len(stored) == ladder.BOARDS_COUNTED
    # Another processor may round one of the expert's close choices the other way.
    assert same.count(True) >= (6 if level is Opponent.EXPERT else 10), "Run python -m benchmarks.yardsticks"
