import pytest

from bot.game.board.rules import Opponent
from bot.game.match.states import Person
from bot.service.accounts import account
from bot.service.core.actor import NoticeMode, Style
from bot.service.jobs import installation
from db.jobs import pruning
from db.live.records import ReplyToken
from tests.support.games import ANN, BOB, CAT, SMALL, lose, query, run_clock, run_due, win_duel


async def test_receipts_and_expired_challenges_go_and_games_against_the_computer_stay(service, clock, monkeypatch):
    monkeypatch.setattr(pruning, "ROWS_AT_ONCE", 2)
    await win_duel(service, ANN, BOB)
    game = await service.games.start(ANN._replace(interaction_id=1), SMALL, Opponent.EASY)
    for number in (2, 3, 4):
        await service.duels.challenge(
            ANN._replace(interaction_id=number), SMALL, invited=Person(CAT.id + number, "Cat")
        )
    await run_clock(service, clock, 15 * 60)
    await service.installation.prune()
    assert await query(service, "SELECT (SELECT count(*) FROM receipts), count(*) FROM games") == [(4, 5)]
    clock.advance(days=400)
    await service.installation.prune()
    assert await query(service, "SELECT (SELECT count(*) FROM receipts), count(*) FROM games") == [(0, 2)]
    assert await query(service, "SELECT name FROM players ORDER BY name") == [("Ann",), ("Bob",)]
    assert await service.games.show(ANN, game.view.id) == game


@pytest.mark.parametrize("choice", [{"style": Style.TEXT}, {"notices": NoticeMode.OFF}, {"language": "en"}])
async def test_every_preference_keeps_a_gameless_player(service, clock, choice):
    await service.account.preferences(CAT, **choice)
    challenge = await service.duels.challenge(ANN, SMALL, invited=CAT.person)
    await service.duels.decline(CAT, challenge.view.id)
    clock.advance(days=8)  # The challenger has a week to learn that it expired.
    await service.installation.prune()
    assert await query(service, "SELECT name FROM players") == [("Cat",)]


async def test_a_forgotten_player_vanishes_at_once_and_their_games_go_in_batches(service, monkeypatch):
    for module in (account, installation):
        monkeypatch.setattr(module, "GAMES_ERASED_AT_ONCE", 2)
    for _ in range(7):
        await lose(service, ANN)
    await service.games.start(ANN, SMALL, Opponent.EASY)
    await service.account.forget(ANN)
    left = "SELECT count(*), count(player_id), (SELECT count(*) FROM players) FROM boards WHERE seat = 0"
    assert await query(service, left) == [(5, 0, 0)]
    await run_due(service)
    assert await query(service, left) == [(0, 0, 0)]
    assert await query(service, "SELECT * FROM jobs WHERE kind = 'erase'") == []


async def test_a_token_is_kept_only_for_a_public_game_and_only_while_it_works(service, clock):
    actor = ANN._replace(token=ReplyToken("secret", service.store.now() + 840, ANN.channel_id))
    await service.games.start(actor, SMALL, Opponent.EASY)
    challenge = await service.duels.challenge(actor, SMALL)
    assert await query(service, "SELECT game_id FROM reply_tokens") == [(challenge.view.id,)]
    assert "secret" not in repr(actor)
    clock.advance(840)
    await service.installation.prune()
    assert await query(service, "SELECT game_id FROM reply_tokens") == []
