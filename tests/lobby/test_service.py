import pytest

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.game.lobby.duels import replacement_of
from bot.game.lobby.recordings import RECORDING_LIFE_S
from bot.game.match.recorded import hunt_of
from bot.game.match.states import Outcome, Pace, Status, Visibility
from bot.game.match.viewers import Viewer
from bot.render.core.words import resigning_costs
from bot.service.accounts.guests import guest_named
from bot.service.core.errors import TooManyGames
from bot.service.lobby.safety import Reason
from bot.service.lobby.searching import LOOK_AGAIN_S, WAIT_S, Waiting
from bot.service.play.seating import MAX_LIVE_GAMES
from bot.service.standings.ratings import RATED_DUELS_PER_PAIR_AND_DAY, shown_rating
from db.standings.records import HOST
from tests.lobby.support import EVE, FAY, GUS, hunt, paired, played, recorded
from tests.support.games import ANN, BOB, CAT, SMALL, STANDARD, query, run_due, successes, win_duel
from tests.tournaments.support import targets


async def rival_of(service, actor):
    """Whose recording a search meets. The duel is then left, unfired."""
    view = (await service.lobby.search(actor)).view
    await service.games.resign(actor, view.id)
    return view.rival.shooter and view.rival.shooter.id


async def lobby_rating(service, actor):
    return shown_rating(await service.profiles.rating(HOST, actor.id))


async def test_a_search_meets_somebody_who_waits_and_each_plays_where_they_asked(service):
    assert isinstance(await service.lobby.wait(EVE), Waiting)
    view = (await service.lobby.search(FAY)).view
    assert view.pace == Pace.LIVE
    assert view.status == Status.PLACING
    assert [presence.channel for presence in view.presences] == [EVE.channel, FAY.channel]
    assert await query(service, "SELECT * FROM offers") == []


async def test_the_first_player_meets_the_computer_unrated_and_the_next_meets_their_hunt(service, clock):
    first = await recorded(service, EVE)
    assert first.opponent == "normal"
    assert await service.profiles.rating(HOST, EVE.id) is None
    eves = await service.store.load(first.id)

    clock.advance(3600)
    second = await recorded(service, FAY, misses=10)
    fays = await service.store.load(second.id)
    assert second.rival.recording.owner.id == EVE.id
    assert second.rival.name == (await service.account.preferences(EVE)).alias
    assert second.outcome is Outcome.LOST
    assert hunt_of(fays, 1) == hunt_of(eves, 0)
    assert fays.game.layouts[1] not in eves.game.layouts
    assert await lobby_rating(service, FAY) < 1000


async def test_a_recordings_owner_is_told_once_and_nothing_of_theirs_changes(service):
    await recorded(service, EVE)
    before = await service.standings.stats(None, EVE.id), await service.profiles.past_games(Viewer(EVE.id), EVE.id)
    await recorded(service, FAY, misses=10)
    after = await service.standings.stats(None, EVE.id), await service.profiles.past_games(Viewer(EVE.id), EVE.id)
    assert after == before
    assert await service.profiles.rating(HOST, EVE.id) is None
    assert await service.lobby.recording_scores(EVE.id) == ((1, 0), (1, 0))
    assert await service.lobby.recording_scores(EVE.id) == ((0, 0), (1, 0))
    assert await query(service, "SELECT * FROM jobs WHERE kind = 'notice'") == []


async def test_a_losers_hunt_is_kept_at_the_rating_from_before_and_the_computer_finishes_it(service, clock):
    await played(service, clock, winner=FAY, loser=EVE)
    assert await query(service, "SELECT owner_id, rating FROM recordings ORDER BY 1") == [
        (EVE.id, 1000),
        (FAY.id, 1000),
    ]
    await service.safety.ban(FAY.id)
    view = await recorded(service, GUS, misses=83)
    assert view.outcome is Outcome.LOST
    assert view.takeover.level == "normal"
    assert view.takeover.after_shots in (24, 25)


async def test_nobody_meets_their_own_hunt_one_that_they_watched_or_one_twice(service, clock):
    await played(service, clock)
    assert await rival_of(service, EVE) is None
    assert {await rival_of(service, GUS) for _ in range(2)} == {EVE.id, FAY.id}
    assert await rival_of(service, GUS) is None


async def test_a_short_hunt_and_one_at_an_arranged_fleet_are_no_recordings(service, clock):
    game_id = (await service.lobby.search(GUS)).view.id
    await service.games.fire(GUS, "A1", game_id)
    await service.games.resign(GUS, game_id)
    await service.lobby.wait(EVE)
    game_id = (await service.lobby.search(FAY)).view.id
    await service.store.revise(game_id, lambda match: match.with_seat(0, arranged=True))
    for actor in (EVE, FAY):
        await service.duels.ready(actor, game_id)
    match = await service.store.load(game_id)
    for shot in range(17):
        for seat in (match.game.first, 1 - match.game.first):
            await service.games.fire((EVE, FAY)[seat], targets(match, seat)[0][shot], game_id)
    await service.games.resign(FAY, game_id)
    assert await query(service, "SELECT owner_id FROM recordings") == [(EVE.id,)]


async def test_a_recording_expires(service, clock):
    await recorded(service, EVE)
    clock.advance(RECORDING_LIFE_S + 1)
    assert await rival_of(service, FAY) is None
    await service.installation.prune()
    assert await query(service, "SELECT * FROM recordings") == []


async def test_a_guests_recording_is_unrated(service):
    await recorded(service, guest_named("Sam", None))
    assert (await recorded(service, FAY, misses=0)).rival.recording.rating is None
    assert await service.profiles.rating(HOST, FAY.id) is None


async def test_a_profile_hides_what_would_spoil_a_duel_under_way(service):
    async def listed(actor):
        return len((await service.profiles.past_games(Viewer(sees=Visibility.SITE), actor.id)).games)

    source_id = (await recorded(service, EVE)).id
    await recorded(service, FAY, misses=10)
    await service.safety.ban(FAY.id)
    game_id = (await service.lobby.search(GUS)).view.id
    assert [await listed(EVE), await listed(FAY)] == [0, 0]
    for look in (service.onlookers.look, service.onlookers.history):
        with pytest.raises(NotNow, match="someone else's"):
            await look(Viewer(GUS.id, Visibility.SITE), source_id)
    await hunt(service, GUS, game_id)
    assert [await listed(EVE), await listed(FAY)] == [1, 1]


@pytest.mark.parametrize("resigns", [False, True])
async def test_if_a_live_rival_does_not_get_ready_the_other_gets_a_recording(service, clock, resigns):
    await recorded(service, GUS)
    await service.lobby.wait(EVE)
    game_id = (await service.lobby.search(FAY)).view.id
    await service.duels.ready(FAY, game_id)
    await service.games.resign(EVE) if resigns else clock.advance(61)
    await run_due(service)

    view = (await service.games.fire(FAY, "A1")).view
    assert view.rival.recording.owner.id == GUS.id
    assert replacement_of((await service.games.read(FAY, game_id)).view) == view.id
    assert replacement_of((await service.games.read(EVE, game_id)).view) is None
    assert await service.games.live(EVE) == []


async def test_a_live_duel_moves_only_the_hosts_rating(service, clock):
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
    game_id = (await service.lobby.search(FAY)).view.id
    await service.lobby.wait(GUS)
    assert (await service.lobby.search(FAY)).view.id == game_id
    assert (await service.lobby.wait(FAY)).view.id == game_id


async def test_two_searches_at_once_in_two_processes_begin_one_game(service, second_service):
    players = [EVE._replace(id=4000 + number) for number in range(12)]
    for waiter in players[:4]:
        await service.lobby.wait(waiter)
    await successes(*(each.lobby.search(player) for player in players for each in (service, second_service)))
    seated = await query(service, "SELECT player_id FROM boards WHERE player_id IS NOT NULL")
    assert sorted(seated) == [(player.id,) for player in players]


async def test_waiting_does_not_pass_the_limit_on_live_games(service):
    await service.lobby.wait(EVE)
    for channel_id in range(1, MAX_LIVE_GAMES + 1):
        await service.games.start(EVE._replace(channel_id=channel_id), SMALL, Opponent.SOLO)
    assert (await service.lobby.search(FAY)).view.kind.recorded
    with pytest.raises(TooManyGames):
        await service.lobby.wait(EVE)


async def test_a_wait_is_stopped_or_runs_out_and_an_old_page_ends_no_newer_one(service, second_service, clock):
    earlier = await service.lobby.wait(EVE)
    await service.lobby.wait(EVE)
    await second_service.lobby.stop_waiting(EVE.id, earlier.serial)
    assert await service.lobby.waiting(EVE.id)
    await second_service.lobby.stop_waiting(EVE.id)
    assert isinstance(await service.lobby.wait(FAY), Waiting)
    clock.advance(WAIT_S)
    assert (await service.lobby.search(GUS)).view.kind.recorded
    await run_due(second_service)
    assert await query(service, "SELECT * FROM offers") == []


async def test_those_who_begin_to_wait_at_once_in_two_processes_are_each_paired_once(service, second_service, clock):
    players = [EVE._replace(id=4000 + number) for number in range(8)]
    await successes(*((service, second_service)[n % 2].lobby.wait(player) for n, player in enumerate(players)))
    clock.advance(LOOK_AGAIN_S)
    await run_due(service)
    assert sorted(await query(service, "SELECT player_id FROM boards")) == [(player.id,) for player in players]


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
        await recorded(service, first)
        await service.lobby.wait(first)
        assert await rival_of(service, second) is None
        await service.lobby.stop_waiting(first.id)
    await service.safety.unblock_everybody(FAY.id)
    assert await rival_of(service, FAY) == EVE.id


async def test_blocking_before_firing_ends_the_duel(service, clock):
    game_id = await paired(service, clock)
    assert (await service.safety.block(FAY, game_id)).view.status is Status.VOID
    assert (await service.lobby.search(FAY)).view.id != game_id


async def test_a_recordings_owner_can_be_blocked(service):
    for _ in range(2):
        await recorded(service, EVE)
    await service.safety.block(FAY, (await service.lobby.search(FAY)).view.id)
    assert await rival_of(service, FAY) is None


async def test_a_ban_withdraws_recordings_and_takes_back_what_they_gave(service):
    for _ in range(2):
        await recorded(service, EVE, misses=8)
    await recorded(service, FAY, misses=0)
    assert await lobby_rating(service, FAY) > 1000
    await service.safety.ban(EVE.id)
    assert await lobby_rating(service, FAY) == 1000
    assert await rival_of(service, FAY) is None


async def test_forgetting_withdraws_recordings_and_a_duel_against_one_goes_on_nameless(service):
    await recorded(service, EVE)
    game_id = (await service.lobby.search(FAY)).view.id
    await service.account.forget(EVE)
    assert await rival_of(service, GUS) is None
    view = await hunt(service, FAY, game_id)
    assert view.outcome is Outcome.WON
    assert view.rival.recording.owner is None


async def test_the_host_bans_and_an_admin_keeps_the_lobby_out(service):
    await service.lobby.wait(EVE)
    await service.safety.ban(EVE.id)
    assert isinstance(await service.lobby.wait(GUS), Waiting)
    await service.admin.set_up(FAY.guild_id, {"lobby": False})
    for player, cause in ((EVE, "host has banned"), (FAY, "admins keep")):
        for ask in (service.lobby.search, service.lobby.wait):
            with pytest.raises(NotNow, match=cause):
                await ask(player)


async def test_those_who_keep_abandoning_live_duels_are_warned_and_get_only_recordings(service, clock):
    for _ in range(3):
        match = await service.store.load(await paired(service, clock))
        for seat in (match.game.first, 1 - match.game.first):
            await service.games.fire((EVE, FAY)[seat], "A1", match.id)
        assert "only recordings" in resigning_costs((await service.games.read(FAY, match.id)).view)
        await service.games.resign(FAY, match.id)
    with pytest.raises(NotNow, match="for 5 minutes"):
        await service.lobby.wait(FAY)
    await service.lobby.wait(GUS)
    assert await rival_of(service, FAY) is None
    clock.advance(300)
    assert isinstance(await service.lobby.wait(FAY), Waiting)


async def test_resigning_unfired_counts_as_nothing_as_the_question_says(service, clock):
    for _ in range(4):
        game_id = await paired(service, clock)
        assert "counts as nothing" in resigning_costs((await service.games.read(FAY, game_id)).view)
        await service.games.resign(FAY, game_id)
    assert isinstance(await service.lobby.wait(FAY), Waiting)


async def test_forgetting_leaves_no_offer_block_or_report(service, clock):
    await service.safety.block(FAY, (await played(service, clock)).id, Reason.NAME)
    await service.lobby.wait(FAY)
    await service.account.forget(FAY)
    for table in ("offers", "blocks", "reports", "recordings"):
        assert FAY.id not in [value for row in await query(service, f"SELECT * FROM {table}") for value in row]


async def test_two_equal_open_challenges_in_one_channel_become_a_duel(service):
    first = (await service.duels.challenge(ANN, STANDARD)).view
    others = [(await service.duels.challenge(*each)).view.id for each in ((BOB, SMALL), (EVE, STANDARD))]
    second = (await service.duels.challenge(CAT, STANDARD)).view
    assert second.id == first.id
    assert second.status == Status.PLACING
    assert first.id not in others
