import pytest

from bot.game.rules import COMPUTERS, Opponent, Turns, make_rules
from bot.service import computer_play
from tests.support import ANN, BOB, SMALL, STANDARD, lose, names


@pytest.mark.parametrize("turns", Turns)
async def test_every_level_hints_and_reviews_under_every_house_rule(service, turns):
    rules = make_rules(5, 6, fleet="3,2,1", turns=turns, spacing=True)
    for level in COMPUTERS:
        view = (await service.games.start(ANN, rules, level)).view
        while not view.status.is_over:
            cells = (await service.coach.hint(ANN)).advice.cells
            view = (await service.games.fire(ANN, " ".join(names(rules, sum(1 << cell for cell in cells))))).view
        assert len((await service.coach.review(ANN)).review.shots) == view.target.chart.fired.bit_count()


async def test_the_expert_is_told_only_this_players_finished_fleets_on_this_board(service, monkeypatch):
    wanted = [(await lose(service, ANN, STANDARD, Opponent.EASY)).boards[0].ships for _ in range(2)]
    await lose(service, ANN, STANDARD, Opponent.SOLO)
    await lose(service, ANN, SMALL, Opponent.EASY)
    await lose(service, BOB, STANDARD, Opponent.EASY)
    told = []
    monkeypatch.setattr(computer_play, "choose_volley", lambda *arguments: told.append(arguments[-1]) or (0,))
    await service.games.start(ANN, STANDARD, Opponent.EXPERT)
    await service.games.fire(ANN, "1,1")
    assert told == [wanted[::-1]]
