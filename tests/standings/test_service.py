import pytest

from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import IncorrectInput, NotNow
from bot.game.match.states import Status
from bot.service.core.periods import Period
from bot.service.standings.leaderboards import LeaderboardQuery, View
from tests.support.games import (
    ANN,
    BOB,
    CAT,
    GUILD,
    SMALL,
    STANDARD,
    finish,
    lose,
    query,
    solve,
    start_duel,
    successes,
    water_cells,
    win,
    win_duel,
)


async def ranked(service, *question, guild=GUILD, **more):
    return (await service.standings.leaderboard(guild, ANN.id, LeaderboardQuery(*question, **more))).page.rows


async def order(service, *question, **more):
    return [row.name for row in await ranked(service, *question, **more)]


async def everyone(service):
    _, batches = await service.standings.everyone(GUILD, None)
    return [member async for batch in batches for member in batch]


async def test_ties_go_to_fewer_losses_and_then_to_the_earlier(service, clock):
    for actor in (ANN, CAT, BOB):
        await win(service, actor)
        clock.advance(1)
    await lose(service, ANN)
    assert await order(service) == ["Cat", "Bob", "Ann"]
    assert [(await service.standings.stats(GUILD, each.id)).by_wins.place for each in (CAT, BOB, ANN)] == [1, 2, 3]


async def test_periods_and_opponents_narrow_the_count(service, clock):
    await win(service, ANN)
    clock.advance(days=5)  # Monday.
    await lose(service, BOB, opponent=Opponent.EASY)
    assert await order(service, period=Period.WEEK) == ["Bob"]
    assert await order(service, period=Period.MONTH) == ["Ann", "Bob"]
    assert await order(service, opponent="easy") == ["Bob"]
    clock.advance(days=16)
    assert await order(service, period=Period.MONTH) == []
    assert await order(service) == ["Ann", "Bob"]


async def test_only_unhinted_standard_wins_set_records(service):
    await win(service, ANN, STANDARD, misses=2)
    await win(service, ANN, STANDARD, misses=3)
    await lose(service, ANN, STANDARD)
    await win(service, BOB, make_rules(origin=0), misses=1)
    await win(service, CAT, SMALL)
    await service.games.start(CAT, STANDARD, Opponent.SOLO)
    await service.coach.hint(CAT)
    await finish(service, CAT)
    await win_duel(service, CAT, BOB)
    assert [(row.name, row.totals.best) for row in await ranked(service, View.SHOTS)] == [("Bob", 18), ("Ann", 19)]


async def test_the_daily_view_is_today_unless_a_period_is_given(service, clock):
    await solve(service, ANN)
    clock.advance(days=1)
    await solve(service, ANN, misses=8)
    await solve(service, BOB, misses=7)
    assert await order(service, View.DAILY) == ["Bob", "Ann"]
    assert await order(service, View.DAILY, period=Period.WEEK) == ["Ann", "Bob"]


async def test_ratings_come_from_standard_duels_only(service):
    await win_duel(service, BOB, ANN, SMALL)
    await lose(service, ANN, STANDARD, Opponent.EASY)
    assert await order(service, View.RATING) == []
    await win_duel(service, BOB, ANN)
    assert [round(row.totals.mu) for row in await ranked(service, View.RATING)] == [1022, 978]
    assert (await service.standings.stats(GUILD, ANN.id)).by_rating.place == 2
    assert await order(service, View.RATING, guild=9) == []


async def test_a_pair_is_rated_three_times_a_day(service, clock):
    for pair in [(ANN, BOB), (BOB, ANN)] * 2 + [(ANN, CAT)]:
        await win_duel(service, *pair)
    assert {row.name: row.totals.duels for row in await ranked(service, View.RATING)} == {"Ann": 4, "Bob": 3, "Cat": 1}
    clock.advance(days=5)
    await win_duel(service, BOB, ANN)
    this_week = await ranked(service, View.RATING, period=Period.WEEK)
    assert {row.name: row.totals.duels for row in this_week} == {"Ann": 5, "Bob": 4}


async def test_a_duel_does_not_end_without_its_rating(service, monkeypatch):
    monkeypatch.setattr("bot.service.standings.scorekeeping.rate", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await win_duel(service, ANN, BOB)
    assert (await service.games.show(BOB)).view.status is Status.LIVE
    assert await order(service) == []


async def test_one_players_duels_ending_at_once_are_both_rated(service, second_service):
    away = [actor._replace(channel_id=2) for actor in (ANN, CAT)]
    for pair in ((ANN, BOB), away):
        _, *order = await start_duel(service, *pair, STANDARD)
        for _ in range(STANDARD.fleet.cells):
            for actor in order:
                await service.games.fire(actor, (await water_cells(service, actor))[0])
    await successes(service.games.resign(BOB), second_service.games.resign(away[1]))
    assert (await service.standings.stats(GUILD, ANN.id)).by_rating.totals.duels == 2


async def test_a_new_season_restarts_standings_and_keeps_the_old(service):
    await win_duel(service, ANN, BOB)
    await win(service, ANN._replace(guild_id=9))
    await service.admin.new_season(CAT, GUILD, ending=1)
    with pytest.raises(NotNow):
        await service.admin.new_season(CAT, GUILD, ending=1)
    await win(service, CAT)
    assert await order(service) == ["Cat"]
    assert await order(service, View.RATING) == []
    assert await order(service, season=1) == await order(service, View.RATING, season=1) == ["Ann", "Bob"]
    assert await order(service, guild=9) == ["Ann"]
    with pytest.raises(IncorrectInput, match="no season 3"):
        await order(service, season=3)


async def test_admins_reach_only_their_own_server(service):
    abroad = ANN._replace(guild_id=9, channel_id=9)
    await win_duel(service, ANN, BOB)
    await win(service, abroad)
    await service.games.start(abroad, SMALL, Opponent.SOLO)
    game_id, *_ = await start_duel(service)
    assert [await service.admin.remove(CAT, GUILD, ANN.id) for _ in range(2)] == [True, False]
    assert await service.admin.end_games(CAT, GUILD, ANN.id) == [game_id]
    assert await order(service) == await order(service, View.RATING) == ["Bob"]
    assert await order(service, guild=9) == ["Ann"]
    assert [view.guild_id for view in await service.games.live(ANN)] == [9]


async def test_forgetting_erases_the_player_and_leaves_opponents_their_results(service, second_service):
    await win(service, ANN)
    await win_duel(service, BOB, ANN)
    await service.daily.play(ANN._replace(channel_id=3))
    await service.duels.challenge(CAT, SMALL, invited=ANN.person)
    for actor in (await start_duel(service, rules=STANDARD))[1:]:
        await second_service.games.fire(actor, "1,1")
    await service.account.forget(ANN)
    for table, column in (
        ("players", "id"),
        ("boards", "player_id"),
        ("standings", "player_id"),
        ("ratings", "player_id"),
    ):
        assert await query(service, f"SELECT * FROM {table} WHERE {column} = {ANN.id}") == []
    assert await query(service, "SELECT opponent, status FROM games ORDER BY status") == [("duel", "finished")] * 2 + [
        ("duel", "void")
    ]
    assert (await service.standings.stats(GUILD, BOB.id)).overall.wins == 2
    history, _ = await second_service.coach.history(BOB, None)
    assert history.view.seats[0].player_id is None
    assert history.view.seats[0].name == ""
    await service.account.forget(BOB)
    assert await query(service, "SELECT * FROM shots") == []
    await win(second_service, ANN)
    assert await order(service) == ["Ann"]
