"""The ways in which the standings could be farmed, dodged or spoiled."""

from dataclasses import replace

import pytest

from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import NotNow
from bot.service.core.errors import NoGame
from bot.service.core.periods import Period
from bot.service.standings.leaderboards import View
from bot.service.standings.scoring import counts_in_standings
from tests.standings.test_service import everyone, order, ranked
from tests.support.games import (
    ANN,
    BOB,
    CAT,
    GUILD,
    STANDARD,
    lose,
    query,
    run_due,
    ship_cells,
    solve,
    start_duel,
    win,
    win_duel,
)


async def test_the_smallest_game_cannot_enter_the_standard_table(service):
    await win(service, ANN, make_rules(1, 1, fleet="1"), Opponent.EXPERT)
    await lose(service, BOB, STANDARD, Opponent.EXPERT)
    await lose(service, BOB, make_rules(turns="streak"), Opponent.EXPERT)
    assert await order(service, opponent="expert") == ["Ann", "Bob"]
    (row,) = await ranked(service, opponent="expert", period=Period.WEEK, standard=True)
    assert row.name == "Bob"
    assert row.totals.losses == 1
    await service.admin.set_up(GUILD, {"standard_only": True})
    assert await order(service) == ["Bob"]
    assert await order(service, standard=False) == ["Ann", "Bob"]
    assert (await service.standings.stats(GUILD, ANN.id)).by_wins is None
    assert [member.name for member in await everyone(service)] == ["Bob"]
    await service.admin.remove(CAT, GUILD, BOB.id)
    assert await order(service) == []


async def test_a_loss_ends_a_streak_and_a_daily_sets_no_record(service):
    await win(service, ANN)
    await lose(service, ANN)
    await solve(service, ANN)
    overall = (await service.standings.stats(GUILD, ANN.id)).overall
    assert overall.wins == 2
    assert overall.streak == 1
    assert overall.best is None


async def test_giving_up_shows_the_fleet_only_once_the_day_is_over(service, clock):
    await service.daily.play(ANN)
    await service.games.fire(ANN, (await ship_cells(service, ANN))[0])
    resigned = await service.games.resign(ANN)

    async def every_way_to_look():
        return [
            (await service.daily.play(ANN)).view,
            (await service.games.read(ANN, resigned.view.id)).view,
            (await service.coach.history(ANN, resigned.view.id))[0].view,
            (await service.coach.review(ANN, resigned.view.id)).snapshot.view,
        ]

    clock.advance(12 * 3600 - 1)
    assert {(view.target.ships, view.proof) for view in [resigned.view, *await every_way_to_look()]} == {((), None)}
    clock.advance(1)
    _todays, *views = await every_way_to_look()
    assert {(len(view.target.ships), bool(view.proof)) for view in views} == {(5, True)}


@pytest.mark.parametrize("leaves_first", [True, False])
async def test_being_forgotten_gives_no_second_try(service, clock, leaves_first):
    await service.daily.play(ANN)
    if leaves_first:
        await service.games.resign(ANN)
    for actor in (ANN, ANN, BOB):
        await service.account.forget(actor)
    with pytest.raises(NotNow, match="had your try"):
        await service.daily.play(ANN)
    await service.daily.play(BOB)
    ((digest, *_),) = await query(service, "SELECT * FROM traces")
    assert str(ANN.id) not in digest
    clock.advance(12 * 3600)
    await run_due(service)
    assert await query(service, "SELECT * FROM traces") == []
    await service.daily.play(ANN)


async def test_the_cap_on_rated_duels_outlives_being_forgotten(service, clock):
    async def rated_duels():
        return (await service.standings.stats(GUILD, ANN.id)).by_rating.totals.duels

    for duels in (2, 2, 1):
        for _ in range(duels):
            await win_duel(service, ANN, BOB)
        await service.account.forget(BOB)
    assert await rated_duels() == 3
    clock.advance(days=1)
    await win_duel(service, ANN, BOB)
    assert await rated_duels() == 4


async def test_a_rating_change_is_kept_with_its_duel_and_its_player(service):
    first, second = [await win_duel(service, ANN, BOB) for _ in range(2)]
    changes = [await service.standings.rating_changes(view.id) for view in (first, second)]
    assert changes[0][BOB.id].before == changes[0][ANN.id].before == 1000
    assert changes[0][ANN.id].after == changes[1][ANN.id].before > changes[0][BOB.id].after
    await service.account.forget(BOB)
    assert list(await service.standings.rating_changes(first.id)) == [ANN.id]
    assert await query(service, "SELECT DISTINCT player_id FROM standard_standings") == [(ANN.id,)]


async def test_a_ban_hides_old_results_ignores_new_ones_and_can_be_lifted(service):
    await win_duel(service, ANN, BOB)
    await service.admin.ban(CAT, GUILD, ANN.id)
    await win_duel(service, ANN, BOB)
    await win(service, ANN._replace(guild_id=9))
    assert await order(service) == await order(service, View.RATING) == await order(service, standard=True) == ["Bob"]
    assert await order(service, guild=9) == ["Ann"]
    stats = await service.standings.stats(GUILD, ANN.id)
    assert stats.overall.wins == 2
    assert stats.by_wins is None
    assert stats.by_rating is None
    await service.admin.unban(CAT, GUILD, ANN.id)
    assert [(row.name, row.totals.wins) for row in await ranked(service)] == [("Ann", 1), ("Bob", 0)]
    assert [row.totals.duels for row in await ranked(service, View.RATING)] == [1, 1]


async def test_being_forgotten_lifts_no_ban(service):
    await win(service, ANN)
    await service.admin.ban(CAT, GUILD, ANN.id)
    await service.account.forget(ANN)
    assert await query(service, "SELECT player_id FROM bans") == [(None,)]
    for actor in (ANN, BOB):
        await win(service, actor)
    assert await order(service) == ["Bob"]


async def test_an_admin_cannot_end_their_own_duel_by_naming_either_player(service):
    game_id, *_ = await start_duel(service, rules=STANDARD)
    for named in (ANN, BOB):
        with pytest.raises(NotNow, match="another admin"):
            await service.admin.end_games(ANN, GUILD, named.id)
    assert await service.admin.end_games(CAT, GUILD, ANN.id) == [game_id]


async def test_an_admin_reviews_this_servers_games_but_no_puzzle_that_they_could_play(service, clock):
    abroad = await win(service, ANN._replace(guild_id=9))
    puzzle = await solve(service, ANN, misses=0)
    await service.daily.play(CAT)
    for _ in ("today", "tomorrow, with the admin's own unfinished"):
        (listed,) = (await service.member_games.page(CAT.id, GUILD, ANN.id)).games
        assert listed.sealed is True
        assert listed.summary is None
        assert listed.too_lucky is True
        with pytest.raises(NotNow):
            await service.member_games.review(CAT.id, GUILD, ANN.id, puzzle.id)
        with pytest.raises(NoGame):
            await service.member_games.review(CAT.id, GUILD, ANN.id, abroad.id)
        clock.advance(days=1)
    assert len((await service.member_games.review(BOB.id, GUILD, ANN.id, puzzle.id)).review.shots) == 17
    with pytest.raises(NotNow):
        await service.member_games.review(BOB.id, GUILD, ANN.id, (await solve(service, ANN)).id)


async def test_a_races_boards_count_in_no_standing(service):
    solo = await service.store.load((await win(service, ANN)).id)
    assert counts_in_standings(solo) is True
    assert counts_in_standings(replace(solo, tournament_id=1)) is False
