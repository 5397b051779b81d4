from bot.game.rules import Opponent
from db import pruning
from tests.support import ANN, BOB, CAT, SMALL, query, run_clock, win_duel


async def test_receipts_and_expired_challenges_go_and_games_against_the_computer_stay(service, clock, monkeypatch):
    monkeypatch.setattr(pruning, "ROWS_AT_ONCE", 2)
    await win_duel(service, ANN, BOB)
    game = await service.games.start(ANN._replace(interaction_id=1), SMALL, Opponent.EASY)
    for number in (2, 3, 4):
        await service.duels.challenge(ANN._replace(interaction_id=number), SMALL, invited=(CAT.id + number, "Cat"))
    await run_clock(service, clock, 15 * 60)
    await service.installation.prune()
    assert await query(service, "SELECT (SELECT count(*) FROM receipts), count(*) FROM games") == [(4, 5)]
    clock.advance(days=400)
    await service.installation.prune()
    assert await query(service, "SELECT (SELECT count(*) FROM receipts), count(*) FROM games") == [(0, 2)]
    assert await query(service, "SELECT name FROM players ORDER BY name") == [("Ann",), ("Bob",)]
    assert await service.games.show(ANN) == game
