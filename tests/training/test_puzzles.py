import asyncio

import pytest

from bot.game.board.grid import first_cell
from bot.game.board.rules import Opponent
from bot.game.errors import AlreadyTried, IncorrectInput, NotNow
from bot.game.parsing.coordinates import cell_name
from bot.game.training.achievements import Achievement
from bot.service.standings.leaderboards import LeaderboardQuery, View
from bot.service.training.puzzles import NoPuzzle
from tests.support.games import ANN, BOB, SMALL, STANDARD, query, run_due
from tests.training.support import record_game, right_cell, wrong_cell

PERSONAL_TABLES = ("solvers", "puzzle_tries", "open_retries", "puzzle_standings", "achievements", "achievement_scans")


async def stock_size(service):
    return len(await query(service, "SELECT id FROM rated_puzzles"))


async def try_one(service, actor, pick=right_cell):
    puzzle = await service.puzzles.open(actor)
    return await service.puzzles.answer(actor, pick(puzzle.chart), puzzle.id)


async def test_nothing_is_made_until_somebody_asks_and_then_a_job_makes_the_stock(service):
    await run_due(service)
    assert await stock_size(service) == 0
    await service.puzzles.open(ANN)
    assert await stock_size(service) == 1
    await run_due(service)
    stocked = await stock_size(service)
    assert stocked > 5
    assert abs((await service.puzzles.open(BOB)).rating - 1200) <= 150
    await run_due(service)
    assert await stock_size(service) == stocked


async def test_an_open_puzzle_cannot_be_skipped_for_free(service, second_service):
    puzzle = await service.puzzles.open(ANN)
    assert await second_service.puzzles.open(ANN) == puzzle
    given_up = await service.puzzles.answer(ANN, None)
    assert given_up.solved is False
    assert given_up.change < 0
    assert given_up.puzzle.rating > puzzle.rating
    assert (await service.puzzles.open(ANN)).id != puzzle.id


async def test_only_the_first_try_counts_even_when_two_arrive_together(service, second_service):
    puzzle = await service.puzzles.open(ANN)
    tries = (service, wrong_cell(puzzle.chart)), (second_service, right_cell(puzzle.chart))
    one, other = await asyncio.gather(*(each.puzzles.answer(ANN, cell, puzzle.id) for each, cell in tries))
    assert one.cell == other.cell
    assert one.change == other.change
    assert one.repeated == (not other.repeated)
    record = await service.puzzles.record(ANN.id)
    assert record.tries == 1
    assert round(record.rating.points) == 1200 + one.change


async def test_an_answer_that_is_no_shot_costs_nothing_and_no_live_game_is_disturbed(service):
    game = (await service.games.start(ANN, SMALL, Opponent.EASY)).view
    with pytest.raises(NoPuzzle):
        await service.puzzles.answer(ANN, "A1")
    puzzle = await service.puzzles.open(ANN)
    for answer, refusal in (("K11", IncorrectInput), (100, IncorrectInput), ("A1 A2", IncorrectInput)):
        with pytest.raises(refusal):
            await service.puzzles.answer(ANN, answer)
    with pytest.raises(AlreadyTried):
        await service.puzzles.answer(ANN, first_cell(puzzle.chart.fired))
    with pytest.raises(NoPuzzle):
        await service.puzzles.answer(BOB, None, puzzle.id)
    verdict = await service.puzzles.answer(ANN, cell_name(STANDARD, right_cell(puzzle.chart)))
    assert verdict.solved is True
    assert verdict.change > 0
    assert verdict.puzzle.solver.tries == 1
    assert await service.games.likeliest_here(ANN) == game


async def test_nobody_sees_a_puzzle_twice_and_ten_in_a_row_are_announced_once(service):
    verdicts = [await try_one(service, ANN) for _ in range(11)]
    assert len({verdict.puzzle.chart for verdict in verdicts}) == 11
    assert [verdict.earned for verdict in verdicts] == [[]] * 9 + [[Achievement.PUZZLE_STREAK], []]
    own = (await service.standings.leaderboard(ANN.guild_id, ANN.id, LeaderboardQuery(View.PUZZLES))).page.own
    assert own.place == 1
    assert own.totals.points == 1200 + sum(each.change for each in verdicts)
    assert own.totals.tries == 11


async def test_one_rating_stands_in_every_current_season_and_past_ones_keep_theirs(service):
    elsewhere = ANN._replace(guild_id=ANN.guild_id + 1)
    await try_one(service, elsewhere)
    then = round((await try_one(service, ANN)).puzzle.solver.rating.points)
    await service.admin.new_season(ANN, ANN.guild_id, 1)
    now = round((await try_one(service, ANN._replace(guild_id=None), wrong_cell)).puzzle.solver.rating.points)
    assert await query(service, "SELECT points, tries FROM puzzle_standings ORDER BY guild_id") == [
        (now, 3),
        (then, 2),
        (now, 3),
    ]


async def test_a_retry_is_the_chart_before_a_costly_shot_and_is_unrated(service):
    view = await record_game(service, ANN, misses=8)
    costliest = (await service.coach.review(ANN)).review.costliest
    for number, shot in enumerate(costliest, 1):
        retry = await service.retries.open(ANN, view.id, number)
        assert retry.shot == shot
        assert retry.chart.fired.bit_count() == shot.number - 1
        best = (await service.retries.answer(ANN, view.id, number, shot.cell)).solution.best
        assert shot.best_cell in best
        assert shot.cell not in best
    assert await service.retries.last_opened(ANN) == (view.id, 3)
    assert (await service.puzzles.record(ANN.id)).tries == 0
    for actor, number in ((ANN, 4), (BOB, 1)):
        with pytest.raises(NotNow):
            await service.retries.open(actor, view.id, number)


async def test_being_forgotten_erases_all_of_it(service):
    await try_one(service, ANN)
    await service.retries.open(ANN, (await record_game(service, ANN, misses=3)).id, 1)
    await service.achievements.of(ANN.id)
    assert all([await query(service, f"SELECT * FROM {table}") for table in PERSONAL_TABLES])
    await service.account.forget(ANN)
    assert not any([await query(service, f"SELECT * FROM {table}") for table in PERSONAL_TABLES])
