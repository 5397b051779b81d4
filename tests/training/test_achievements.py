import sqlalchemy as sa

from bot.game.board.grid import cells_of, union
from bot.game.board.rules import Opponent
from bot.game.training.achievements import Achievement as A
from bot.game.training.achievements import Win, earned_by_solving, earned_by_win
from bot.game.training.puzzles import Solver
from bot.render.training.achievements import with_goal
from bot.service.training.achievements import award_title
from db.daily.days import offer_daily
from tests.support.games import ANN, BOB, SMALL, STANDARD, query
from tests.training.support import record_game


async def as_before_the_upgrade(service):
    async with service.store.database.write() as connection:
        for table in ("achievements", "achievement_scans"):
            await connection.execute(sa.text(f"DELETE FROM {table}"))


def test_each_feat_has_its_threshold():
    def extras(opponent=Opponent.HARD, streak=0, **facts):
        win = Win(opponent, hinted=False, guesses=41, hits_taken=9, ships_lost=1)._replace(**facts)
        return set(earned_by_win(win, streak)) - {A.FIRST_WIN, A.BEAT_HARD, A.DUEL_WON}

    assert extras() == extras(hits_taken=15) == extras(Opponent.SOLO, ships_lost=0) == set()
    assert extras(guesses=40) == extras(guesses=31) == {A.SHARPSHOOTER}
    assert extras(guesses=30) == {A.SHARPSHOOTER, A.DEADEYE}
    assert extras(Opponent.DUEL, guesses=17) == extras(Opponent.DAILY, guesses=17, par=17) == set()
    assert extras(Opponent.DAILY, par=42) == {A.UNDER_PAR}
    assert extras(Opponent.DAILY, 7, day=100) == {A.DAILY_WEEK}
    assert extras(Opponent.DAILY, 6, day=100) == set()
    assert extras(Opponent.DAILY, 30, day=100) == {A.DAILY_WEEK, A.DAILY_MONTH}
    assert list(earned_by_solving(Solver(solved=24, streak=9))) == []
    assert list(earned_by_solving(Solver(solved=25))) == [A.PUZZLER]
    assert len({with_goal(achievement) for achievement in A}) == 16


async def test_events_award_each_once_and_past_games_give_the_very_same(service, clock):
    async def earns(opponent, **facts):
        clock.advance(60)
        return set(await service.achievements.earned_in(await record_game(service, ANN, opponent, **facts)))

    await offer_daily(service.store.database, 3, "", par=58)
    assert await earns(Opponent.EXPERT, hinted=True) == set()
    assert await earns(Opponent.SOLO, rules=SMALL, misses=0) == set()
    assert await earns(Opponent.EXPERT, shots=lambda fleet: cells_of(union(fleet))[:16]) == set()
    assert await earns(Opponent.EASY, hits_taken=9) == {A.FIRST_WIN, A.BEAT_EASY}
    assert await earns(Opponent.EASY, hits_taken=5) == set()
    assert await earns(Opponent.NORMAL, hits_taken=4) == {A.BEAT_NORMAL, A.NO_SHIP_LOST}
    assert await earns(Opponent.HARD, hits_taken=16, misses=23) == {A.BEAT_HARD, A.CLOSE_CALL, A.SHARPSHOOTER}
    assert await earns(Opponent.DUEL, rival=BOB, misses=0) == {A.DUEL_WON}
    dailies = [await earns(Opponent.DAILY, day=day) for day in range(1, 9)]
    assert dailies == [set(), set(), {A.UNDER_PAR}, set(), set(), set(), {A.DAILY_WEEK}, set()]

    awarded = await query(service, "SELECT * FROM achievements ORDER BY name")
    await as_before_the_upgrade(service)
    assert (await service.achievements.of(ANN.id)).missing[:2] == [A.PUZZLER, A.BEAT_EXPERT]
    assert await query(service, "SELECT * FROM achievements ORDER BY name") == awarded
    assert (await service.achievements.of(BOB.id)).earned == {}


async def test_an_old_feat_is_not_announced_as_new(service, clock):
    old = await record_game(service, ANN, Opponent.EXPERT, hits_taken=9)
    await as_before_the_upgrade(service)
    clock.advance(days=30)
    view = await record_game(service, ANN, Opponent.EXPERT)
    assert await service.achievements.earned_in(view) == [A.NO_SHIP_LOST]
    assert (await service.achievements.of(ANN.id)).earned[A.BEAT_EXPERT] == old.ended_at


async def test_a_title_is_awarded_once_on_the_standard_board_to_someone_who_is_stored(service):
    await record_game(service, ANN, hinted=True)
    titles = (ANN.id, SMALL, 1), (ANN.id, STANDARD, 2), (ANN.id, STANDARD, 3), (BOB.id, STANDARD, 4)
    await service.store.save_side_effects([write for title in titles for write in award_title(*title)])
    assert [(await service.achievements.of(who.id)).earned for who in (ANN, BOB)] == [{A.TITLE: 2}, {}]
