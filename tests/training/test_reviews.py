from random import Random

import pytest

from bot.ai.coach.analysis import review
from bot.game.board.rules import Opponent, make_rules
from bot.service.training import review_summary
from db.training.reviews import offer_review, read_details
from tests.support.games import ANN, names

RULES = make_rules(4, 4, fleet="3")


async def finish(service):
    """Misses once, and then sinks the only ship."""
    view = (await service.games.start(ANN, RULES, Opponent.SOLO)).view
    (ship,) = (await service.store.load(view.id)).game.layouts[1]
    for cell in [names(RULES, RULES.grid.everything & ~ship)[0], *names(RULES, ship)]:
        await service.games.fire(ANN, cell)
    return view.id


async def test_a_review_is_computed_once_and_reads_back_the_same(service, second_service, monkeypatch):
    game_id = await finish(service)
    history, _ = await service.coach.history(ANN, game_id)
    fresh = review(RULES, history.view.target.ships, history.volleys_by(0), Random(game_id))
    assert (await service.coach.review(ANN)).review == fresh
    monkeypatch.delattr(review_summary, "review")
    assert (await second_service.coach.review(ANN)).review == fresh


async def test_summaries_split_hunting_from_finishing_and_leave_out_what_cannot_be_reviewed(service):
    reviews, game_id = service.coach.reviews, await finish(service)
    live = (await service.games.start(ANN, RULES, Opponent.SOLO)).view.id
    await service.games.fire(ANN, "A1")
    wanted = [(game_id, 0), (game_id, 1), (live, 0), (1, 0)]
    assert await reviews.stored_summaries(wanted) == {}
    found = await reviews.summaries(wanted)
    assert found == await reviews.stored_summaries(wanted)
    assert list(found) == [(game_id, 0)]
    summary, whole = found[game_id, 0], (await service.coach.review(ANN, game_id)).review
    assert summary.skill == whole.skill
    assert summary.luck == whole.luck
    assert summary.hunting.shots == 2
    assert summary.finishing.shots == 2
    assert summary.finishing.expected_hits == pytest.approx(sum(shot.chance for shot in whole.shots[2:]))


async def test_a_review_goes_with_its_player_even_if_it_is_stored_afterwards(service):
    game_id = await finish(service)
    await service.coach.review(ANN)
    await service.account.forget(ANN)
    await offer_review(service.store.database, game_id, 0, "[]", "[]")
    assert await read_details(service.store.database, game_id, 0) is None
