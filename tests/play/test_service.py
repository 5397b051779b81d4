import pytest

from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import FleetDoesNotFit, NotNow, Refusal
from bot.game.match.states import Status
from bot.service.core.errors import AlreadyPlaying, NoGame, TooManyGames
from tests.support.games import ANN, BOB, GUILD, SMALL, STANDARD, lose, query, win


async def test_another_process_reads_back_the_same_game(service, second_service):
    await service.games.start(ANN, make_rules(7, 9, fleet="russian", origin=0, turns="streak"), Opponent.NORMAL)
    played = await service.games.fire(ANN, "0,0")
    assert await second_service.games.show(ANN) == played
    assert await query(service, "SELECT count(*) FROM ships") == [(20,)]


async def test_a_remembered_game_never_hides_another_process_move(service, second_service):
    await service.games.start(ANN, STANDARD, Opponent.NORMAL)
    await second_service.games.fire(ANN, "1,1")
    assert (await service.games.fire(ANN, "1,2")).view.target.chart.fired == 0b11


@pytest.mark.parametrize("target", ["1,1", "junk", "11,1", ""])
async def test_a_refused_shot_changes_nothing(service, target):
    await service.games.start(ANN, STANDARD, Opponent.NORMAL)
    before = await service.games.fire(ANN, "1,1")
    with pytest.raises(Refusal):
        await service.games.fire(ANN, target)
    assert await service.games.show(ANN) == before


async def test_games_in_one_channel_never_mix(service):
    ann = await service.games.start(ANN, STANDARD, Opponent.SOLO)
    await service.games.start(BOB, STANDARD, Opponent.SOLO)
    await service.games.fire(BOB, "1,1")
    assert await service.games.show(ANN) == ann
    with pytest.raises(NotNow, match="someone else's"):
        await service.games.resign(BOB, ann.view.id)


async def test_start_replaces_a_live_game_only_when_told_which(service):
    old = (await service.games.start(ANN, STANDARD, Opponent.SOLO)).view
    await service.games.fire(ANN, "1,1")
    with pytest.raises(AlreadyPlaying):
        await service.games.start(ANN, SMALL, Opponent.SOLO)
    with pytest.raises(FleetDoesNotFit):
        await service.games.start(ANN, make_rules(2, 2), Opponent.SOLO, resigning=old.id)
    assert (await service.games.likeliest_here(ANN)).id == old.id
    new = (await service.games.start(ANN, SMALL, Opponent.SOLO, resigning=old.id)).view
    with pytest.raises(AlreadyPlaying):
        await service.games.start(ANN, SMALL, Opponent.SOLO, resigning=old.id)
    assert [view.id for view in await service.games.live(ANN)] == [new.id]
    assert (await service.standings.stats(GUILD, ANN.id)).overall.losses == 1


async def test_ten_live_games_is_the_limit(service):
    for channel in range(10):
        await service.games.start(ANN._replace(channel_id=channel + 1), SMALL, Opponent.SOLO)
    with pytest.raises(TooManyGames):
        await service.games.start(ANN, SMALL, Opponent.SOLO)
    await service.games.resign(ANN._replace(channel_id=4))
    assert (await service.games.start(ANN, SMALL, Opponent.SOLO)).view.status is Status.LIVE


async def test_a_game_moves_to_a_free_channel_only(service):
    elsewhere = ANN._replace(channel_id=5)
    stranded = (await service.games.start(elsewhere, SMALL, Opponent.SOLO)).view
    await service.games.start(ANN, SMALL, Opponent.SOLO)
    with pytest.raises(AlreadyPlaying):
        await service.games.move_here(ANN, stranded.id)
    await service.games.resign(ANN)
    await service.games.move_here(ANN, stranded.id)
    assert (await service.games.fire(ANN, "1,1")).view.id == stranded.id
    with pytest.raises(NoGame):
        await service.games.fire(elsewhere, "1,2")


async def test_results_add_up_by_opponent_and_by_server(service):
    await win(service, ANN, misses=1)
    await lose(service, ANN, opponent=Opponent.EASY)
    await win(service, ANN._replace(guild_id=None))
    await service.games.start(ANN, SMALL, Opponent.SOLO)
    await service.games.resign(ANN)
    here, everywhere = [await service.standings.stats(guild, ANN.id) for guild in (GUILD, None)]
    assert here.overall.wins == 1
    assert here.overall.losses == 1
    assert here.overall.hits == 4
    assert here.overall.guesses == 6
    assert {name: totals.wins for name, totals in here.by_opponent.items()} == {"solo": 1, "easy": 0}
    assert everywhere.overall.wins == 2


async def test_a_remembered_game_is_read_again_only_once_another_process_has_changed_it(
    service, second_service, statements
):
    game_id = (await service.games.start(ANN, STANDARD, Opponent.SOLO)).view.id
    statements.clear()
    assert not (await service.store.load(game_id)).game.volleys
    assert [sql for sql in statements if "shots" in sql] == []
    await second_service.games.fire(ANN, "A1")
    assert len((await service.store.load(game_id)).game.volleys) == 1
