import pytest

from bot.ai.learning.player_model import model_player
from bot.game.board.rules import COMPUTERS, Opponent, Turns, make_rules
from bot.service.play import computer
from tests.support.games import ANN, BOB, SMALL, STANDARD, lose, names


@pytest.mark.parametrize("turns", Turns)
async def test_every_level_hints_and_reviews_under_every_house_rule(service, turns):
    rules = make_rules(5, 6, fleet="3,2,1", turns=turns, spacing=True)
    for level in COMPUTERS:
        view = (await service.games.start(ANN, rules, level)).view
        while not view.status.is_over:
            cells = (await service.coach.hint(ANN)).advice.cells
            view = (await service.games.fire(ANN, " ".join(names(rules, sum(1 << cell for cell in cells))))).view
        assert len((await service.coach.review(ANN)).review.shots) == view.target.chart.fired.bit_count()


@pytest.fixture
def lessons(monkeypatch):
    """The past layouts and the `arranged` of each time that the expert studies a player."""
    taken = []

    def study(rules, past, *, arranged):
        taken.append((past, arranged))
        return model_player(rules, past, arranged=arranged)

    monkeypatch.setattr(computer, "model_player", study)
    return taken


async def test_the_expert_studies_a_player_once_a_game_and_knows_who_arranged_their_fleet(service, lessons):
    for actor in (ANN, BOB):
        await service.games.start(actor, STANDARD, Opponent.EXPERT)
    await service.fleets.place(BOB, "A1h B1h C1h D1h E1h")
    for cell in ("A1", "A2"):
        for actor in (ANN, BOB):
            await service.games.fire(actor, cell)
    assert lessons == [([], False), ([], True)]


async def test_the_expert_is_told_only_this_players_finished_fleets_on_this_board(service, lessons):
    wanted = [(await lose(service, ANN, STANDARD, Opponent.EASY)).boards[0].ships for _ in range(2)]
    await lose(service, ANN, STANDARD, Opponent.SOLO)
    await lose(service, ANN, SMALL, Opponent.EASY)
    await lose(service, BOB, STANDARD, Opponent.EASY)
    await service.games.start(ANN, STANDARD, Opponent.EXPERT)
    await service.games.fire(ANN, "1,1")
    assert [past for past, _ in lessons] == [wanted[::-1]]
