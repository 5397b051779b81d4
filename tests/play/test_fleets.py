import pytest

from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import Refusal
from bot.game.placing.layout import format_layout
from tests.support.games import ANN, BOB, SMALL, stored


async def test_the_last_layout_is_the_players_own_for_the_same_board_and_fleet(service):
    for actor, rules, layout in (
        (ANN, SMALL, "A1h C1h"),
        (ANN, SMALL, "A1v A3v"),
        (ANN, make_rules(5, 5, fleet="2,2"), "E1h E4h"),
        (BOB, SMALL, "B1h D1h"),
    ):
        game_id = (await service.games.start(actor, rules, Opponent.EASY)).view.id
        if actor is BOB:
            with pytest.raises(Refusal, match="no earlier layout"):
                await service.fleets.use_last_layout(actor, game_id)
        await service.fleets.place(actor, layout)
        await service.games.resign(actor)
    game_id = (await service.games.start(ANN, SMALL, Opponent.EASY)).view.id
    view = (await service.fleets.use_last_layout(ANN, game_id)).view
    assert format_layout(SMALL, view.boards[0].ships) == "A1v A3v"
    assert (await stored(service, ANN)).seats[0].arranged
    await service.fleets.shuffle(ANN)
    assert not (await stored(service, ANN)).seats[0].arranged
