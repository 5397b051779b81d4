"""What the host's metrics and the hub say is under way."""

from tests.lobby.support import EVE
from tests.party.support import started
from tests.support.games import ANN, BOB, SMALL, start_duel


async def test_every_kind_of_game_in_play_is_counted_once(service):
    await started(service)
    await start_duel(service)
    await service.lobby.search(EVE)
    await service.daily.play(BOB)
    await service.duels.challenge(ANN, SMALL)
    assert await service.installation.live_games() == 4


async def test_the_hub_names_an_unfinished_daily_of_an_earlier_day(server, ann, clock):
    await ann.slash("daily")
    await ann.fire("A1")
    clock.advance(days=1)
    assert "Daily board 2026-03-11 is unfinished" in (await ann.slash("play")).text
