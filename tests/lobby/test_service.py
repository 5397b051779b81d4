import pytest

from bot.game.errors import NotNow
from bot.game.lobby.offers import OFFER_LIFE_S
from bot.game.match.states import Pace, Status
from bot.service.lobby.safety import Reason
from bot.service.lobby.searching import Waiting
from bot.service.standings.ratings import RATED_DUELS_PER_PAIR_AND_DAY, shown_rating
from db.standings.records import HOST
from tests.lobby.support import EVE, FAY, GUS, hunt, paired, played
from tests.support.games import ANN, BOB, CAT, SMALL, STANDARD, query, run_due, successes, win_duel


async def test_two_who_search_together_play_live_each_where_they_asked(service):
    assert (await service.lobby.search(EVE)).is_searching
    view = (await service.lobby.search(FAY)).view
    assert (view.pace, view.status) == (Pace.LIVE, Status.PLACING)
    assert [presence.channel for presence in view.presences] == [EVE.channel, FAY.channel]
    assert await query(service, "SELECT * FROM offers") == []


async def test_if_one_has_walked_away_the_other_goes_on_at_their_own_pace(service, clock):
    await service.lobby.search(EVE)
    game_id = (await service.lobby.search(FAY)).view.id
    await service.duels.ready(FAY, game_id)
    clock.advance(61)
    await run_due(service)
    assert not (await hunt(service, FAY, game_id)).target.chart.afloat


async def test_a_waiting_offer_is_fired_at_at_once_and_moves_only_the_hosts_rating(service, clock):
    assert (await played(service, clock)).winner == 1
    ratings = [await service.profiles.rating(HOST, each.id) for each in (EVE, FAY)]
    assert shown_rating(ratings[0]) < 1000 < shown_rating(ratings[1])
    await win_duel(service, EVE, FAY._replace(guild_id=EVE.guild_id, channel_id=EVE.channel_id))
    assert await service.profiles.rating(HOST, EVE.id) == ratings[0]
    assert (await service.profiles.rating(EVE.guild_id, EVE.id)).duels == 1


async def test_the_cap_on_a_pair_is_host_wide(service, clock):
    for server in range(RATED_DUELS_PER_PAIR_AND_DAY + 1):
        await played(service, clock, FAY._replace(guild_id=(700 + server) << 22))
    assert (await service.profiles.rating(HOST, FAY.id)).duels == RATED_DUELS_PER_PAIR_AND_DAY


async def test_a_second_tap_begins_no_second_game(service, clock):
    game_id = await paired(service, clock)
    await service.lobby.stay_open(GUS)
    assert (await service.lobby.search(FAY)).view.id == game_id


async def test_an_offer_is_withdrawn_expires_and_outlives_its_process(service, second_service, clock):
    for player in (EVE, FAY):
        await service.lobby.stay_open(player)
    assert [await second_service.lobby.withdraw(EVE) for _ in range(2)] == [True, False]
    clock.advance(OFFER_LIFE_S - 1)
    await run_due(second_service)
    assert await second_service.lobby.waiting(FAY.id)
    clock.advance(1)
    await run_due(second_service)
    assert await second_service.lobby.waiting(FAY.id) is None


async def test_no_offer_is_taken_twice_by_two_processes(service, second_service, clock):
    offerers, seekers = ([EVE._replace(id=first + number) for number in range(6)] for first in (4000, 5000))
    for offerer in offerers:
        await service.lobby.stay_open(offerer)
    await successes(*((service, second_service)[n % 2].lobby.search(seeker) for n, seeker in enumerate(seekers)))
    seated = [player_id for (player_id,) in await query(service, "SELECT player_id FROM boards")]
    assert sorted(seated) == [each.id for each in (*offerers, *seekers)]


async def test_somebody_who_never_fires_loses_nothing_and_gives_nothing(service, clock):
    game_id = await paired(service, clock)
    await hunt(service, FAY, game_id)
    for _reminder_then_end in range(2):
        clock.advance(days=2)
        await run_due(service)
    assert (await service.store.load(game_id)).status is Status.VOID
    assert await query(service, "SELECT * FROM standings") == []


async def test_a_stranger_is_an_alias_until_they_choose_otherwise(service, clock):
    game_id = await paired(service, clock)

    async def rival():
        return (await service.games.read(FAY, game_id)).view.seats[0].name

    assert await rival() == (await service.account.preferences(EVE)).alias
    await service.account.preferences(EVE, shows_name=True)
    assert await rival() == "Eve"
    await service.safety.ban(EVE.id)
    assert await rival() != "Eve"


async def test_a_block_works_both_ways_and_outlasts_being_forgotten(service, clock):
    await service.safety.block(FAY, (await played(service, clock)).id, Reason.STALLING)
    assert [(report.name, report.reason) for report in await service.safety.reports()] == [("Eve", "stalling")]
    await service.account.forget(EVE)
    for first, second in ((EVE, FAY), (FAY, EVE)):
        await service.lobby.stay_open(first)
        assert isinstance(await service.lobby.search(second), Waiting)
    await service.safety.unblock_everybody(FAY.id)
    assert (await service.lobby.search(FAY)).view.from_lobby


async def test_the_host_bans_and_an_admin_keeps_the_lobby_out(service):
    await service.lobby.search(EVE)
    await service.safety.ban(EVE.id)
    assert isinstance(await service.lobby.search(GUS), Waiting)
    await service.admin.set_up(FAY.guild_id, {"lobby": False})
    for player, cause in ((EVE, "host has banned"), (FAY, "admins keep")):
        with pytest.raises(NotNow, match=cause):
            await service.lobby.search(player)


async def test_those_who_keep_abandoning_games_wait(service, clock):
    for _ in range(3):
        await service.games.resign(FAY, await paired(service, clock))
    with pytest.raises(NotNow, match="in 5 minutes"):
        await service.lobby.search(FAY)
    clock.advance(300)
    assert (await service.lobby.search(FAY)).is_searching


async def test_forgetting_leaves_no_offer_block_or_report(service, clock):
    await service.safety.block(FAY, (await played(service, clock)).id, Reason.NAME)
    await service.lobby.stay_open(FAY)
    await service.account.forget(FAY)
    for table in ("offers", "blocks", "reports"):
        assert FAY.id not in [value for row in await query(service, f"SELECT * FROM {table}") for value in row]


async def test_two_equal_open_challenges_in_one_channel_become_a_duel(service):
    first = (await service.duels.challenge(ANN, STANDARD)).view
    others = [(await service.duels.challenge(*each)).view.id for each in ((BOB, SMALL), (EVE, STANDARD))]
    second = (await service.duels.challenge(CAT, STANDARD)).view
    assert (second.id, second.status, first.id in others) == (first.id, Status.PLACING, False)
