from random import Random

import pytest

from bot.ai.chances.beliefs import find_beliefs, hit_chances
from bot.ai.learning.insights import Habit, HabitKind
from bot.ai.opponents.simple import normal_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, union
from bot.game.board.rules import Opponent
from bot.render.training.insights import habit_line
from bot.service.training.insights import Practice
from tests.support.games import ANN, BOB, SMALL, STANDARD, win
from tests.training.support import FLEET, record_game


def best_shot(chart):
    return int(hit_chances(chart, find_beliefs(chart)).argmax())


def worst_shot(chart):
    return min(cells_of(chart.untried), key=hit_chances(chart, find_beliefs(chart)).__getitem__)


def shooter(hunt, finish, most=25):
    def shots(layout):
        chart, cells = Chart.blank(STANDARD), []
        while chart.afloat and len(cells) < most:
            cells.append((finish if any(chart.hits[ship] for ship in chart.afloat) else hunt)(chart))
            chart = chart.after((cells[-1],), layout)
        return cells

    return shots


@pytest.mark.parametrize(
    ("hunt", "finish", "practice"),
    [
        (worst_shot, best_shot, Practice.HUNTING),
        (best_shot, worst_shot, Practice.FINISHING),
        (best_shot, best_shot, Practice.NOTHING),
    ],
)
async def test_the_advice_names_the_weaker_phase(service, hunt, finish, practice):
    await record_game(service, ANN, shots=shooter(hunt, finish))
    assert (await service.insights.form(ANN)).practice is practice


async def test_an_estimate_is_close_to_the_review_that_replaces_it(service):
    def plain_shot(chart, rng=Random(1)):  # noqa: B008
        return normal_volley(chart, 1, rng)[0]

    await record_game(service, ANN, shots=shooter(plain_shot, plain_shot, most=100))
    estimated = await service.insights.form(ANN)
    review = (await service.coach.review(ANN)).review
    reviewed = await service.insights.form(ANN)
    assert reviewed.skill == review.skill == pytest.approx(estimated.skill, abs=3)
    assert reviewed.hunting == pytest.approx(estimated.hunting, rel=0.05)
    assert reviewed.finishing == pytest.approx(estimated.finishing, rel=0.05)


async def test_only_fair_standard_games_count_and_the_expert_notices_a_repeated_fleet(service, clock):
    await record_game(service, ANN, Opponent.EASY, hinted=True)
    await record_game(service, ANN, rules=SMALL, misses=8)
    await record_game(service, ANN, shots=lambda _: range(9))
    await record_game(service, BOB, misses=0)
    await record_game(service, ANN, Opponent.EASY, shots=lambda _: range(10))
    clock.advance(60)
    await record_game(service, ANN, misses=2)
    form = await service.insights.form(ANN)
    assert [(game.guesses, game.sank_all) for game in form.games] == [(10, False), (19, True)]
    assert form.is_enough is False
    assert form.guesses == 19
    assert (await service.insights.hiding(ANN))[:2] == (2, None)

    await record_game(service, ANN, Opponent.EASY, misses=0)
    chances, habits = (await service.insights.hiding(ANN)).knowledge
    assert habit_line(habits[0]) == "You used the very same layout in 3 of 3 games."
    assert sorted(sorted(range(100), key=chances.__getitem__)[-17:]) == cells_of(union(FLEET))


def test_every_habit_has_words():
    habits = [Habit(kind, 3, 4, 0.25, (0, 2) if kind is HabitKind.ZONE else None, FLEET[0]) for kind in HabitKind]
    lines = set(map(habit_line, habits))
    assert len(lines) == len(HabitKind)
    assert "You favour the top right. That is 75% of your ships, against 25% at random." in lines
    assert "You put a ship from A1 to A5 in 3 of 4 layouts." in lines


async def test_only_the_newest_long_games_are_estimated(service, monkeypatch):
    monkeypatch.setattr("bot.service.training.insights.MOST_SHOTS_ESTIMATED", 40)
    for misses in (1, 2, 3):
        await win(service, ANN, STANDARD, misses=misses)
    assert [game.guesses for game in (await service.insights.form(ANN)).games] == [19, 20]
