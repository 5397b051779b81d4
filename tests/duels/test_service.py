import asyncio
from contextlib import suppress

import pytest

from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import NotNow
from bot.game.match.states import Ending, Status
from bot.service.core.errors import TooManyGames
from bot.service.jobs import match_clocks, scheduler, timekeeper
from db.core.errors import StorageError
from db.core.records import WaysIn
from db.jobs import clocks
from db.jobs.clocks import extend_clocks
from tests.support.games import (
    ANN,
    BOB,
    CAT,
    EVERY_SHARD,
    GUILD,
    SMALL,
    query,
    run_clock,
    run_scheduler_once,
    ship_cells,
    start_duel,
    successes,
    water_cells,
    win_duel,
)


@pytest.fixture(autouse=True)
def _no_pause_between_batches(monkeypatch):
    monkeypatch.setattr(scheduler, "BETWEEN_BATCHES_S", 0)


async def tick(service, shards=EVERY_SHARD):
    """As a process does that shares its database with others."""
    service.scheduler.look_again()
    await run_scheduler_once(service, shards)


async def seconds_left(service, game_id):
    return (await service.store.load(game_id)).clock.deadline - service.store.now()


async def both_have_fired(service, turn_s=120):
    game_id, first, second = await start_duel(service, turn_s=turn_s)
    for actor in (first, second):
        await service.games.fire(actor, (await water_cells(service, actor))[0])
    return game_id, first, second


async def test_a_challenge_blocks_nothing_and_expires_without_a_result(service, clock):
    game_id = (await service.duels.challenge(ANN, SMALL, invited=BOB.person)).view.id
    await service.games.start(ANN, SMALL, Opponent.SOLO)
    await run_clock(service, clock, 15 * 60)
    match = await service.store.load(game_id)
    assert match.status == Status.VOID
    assert match.ending == Ending.EXPIRED
    with pytest.raises(NotNow, match="expired"):
        await service.duels.accept(BOB, game_id)
    assert await query(service, "SELECT * FROM standings") == []


async def test_two_people_accepting_at_once_make_one_duel(service, second_service):
    game_id = (await service.duels.challenge(ANN, SMALL)).view.id
    assert len(await successes(service.duels.accept(BOB, game_id), second_service.duels.accept(CAT, game_id))) == 1
    await successes(
        *(
            each.duels.ready(actor, game_id)
            for each, actor in [(service, ANN), (second_service, BOB), (second_service, CAT)]
        )
    )
    assert (await service.games.likeliest_here(ANN)).status is Status.LIVE


async def test_the_coin_falls_both_ways(service):
    starters = set()
    for _ in range(8):
        starters.add((await start_duel(service))[1])
        await service.games.resign(ANN)
    assert starters == {ANN, BOB}


async def test_a_reminder_comes_before_the_forfeit(service, clock):
    game_id, first, second = await both_have_fired(service)
    before = await service.store.load(game_id)
    await run_clock(service, clock, 75)
    assert await service.store.load(game_id) == before
    await run_clock(service, clock, 30)
    match = await service.store.load(game_id)
    assert match.status == Status.LIVE
    assert match.clock.reminded is True
    assert match.version == before.version + 1
    await run_clock(service, clock, 15)
    match = await service.store.load(game_id)
    assert match.ending == Ending.TIMED_OUT
    assert match.seats[match.winner].player_id == second.id
    assert (await service.standings.stats(GUILD, first.id)).by_opponent["duel"].losses == 1


async def test_a_duel_that_never_got_going_has_no_result(service, clock):
    game_id, *_ = await start_duel(service, turn_s=120)
    await run_clock(service, clock, 120)
    assert (await service.store.load(game_id)).status is Status.VOID


async def test_time_when_the_bot_was_down_is_charged_to_nobody(service, second_service, clock):
    game_id, *_ = await both_have_fired(service)
    await run_clock(service, clock, 45)
    for restarted in (second_service, service):
        clock.advance(days=2)
        await tick(restarted)
        assert await seconds_left(restarted, game_id) == 75


async def test_each_shard_minds_its_own_duels(service, clock):
    game_id, *_ = await both_have_fired(service)
    own, other = (WaysIn((((GUILD >> 22) + offset) % 3,), 3) for offset in (0, 1))
    await tick(service, own)
    before = await service.store.load(game_id)
    for _ in range(10):
        clock.advance(15)
        await tick(service, other)
        assert await service.store.load(game_id) == before
    await tick(service, own)
    assert await seconds_left(service, game_id) == 120


@pytest.mark.parametrize("head_start_s", [0, 0.004, 0.03])
async def test_both_players_and_two_clocks_at_one_instant_end_it_once(service, second_service, clock, head_start_s):
    async def later(request):
        await asyncio.sleep(head_start_s)
        return await request

    _, first, second = await both_have_fired(service)
    await run_clock(service, clock, 105)
    await tick(second_service)
    cell = (await water_cells(service, first))[0]
    clock.advance(15)
    await successes(
        tick(service),
        tick(second_service),
        later(service.games.fire(first, cell)),
        later(second_service.games.resign(second)),
    )
    totals = [(await service.standings.stats(GUILD, actor.id)).overall for actor in (first, second)]
    assert sorted((each.wins, each.losses) for each in totals) == [(0, 1), (1, 0)]


async def test_each_deadline_fires_once_across_processes(service, second_service, clock):
    game_id, *_ = await both_have_fired(service)
    version, states = (await service.store.load(game_id)).version, {}
    for _ in range(10):
        await asyncio.gather(tick(service), tick(second_service))
        match = await service.store.load(game_id)
        states[match.version - version] = match.ending or match.clock.reminded
        clock.advance(15)
    assert states == {0: False, 1: True, 2: Ending.TIMED_OUT}


async def test_a_rematch_needs_both_players(service):
    finished = await win_duel(service, ANN, BOB, SMALL)
    offer = (await service.duels.rematch(BOB, finished.id)).view
    assert offer.status == Status.CHALLENGE
    assert offer.rules == SMALL
    assert (await service.duels.rematch(BOB, finished.id)).view == offer
    with pytest.raises(NotNow):
        await service.duels.rematch(CAT, finished.id)
    accepted = (await service.duels.rematch(ANN, finished.id)).view
    assert accepted.id == offer.id
    assert accepted.status == Status.PLACING


async def test_no_ship_moves_once_the_other_player_has_fired(service):
    _, first, second = await start_duel(service)
    await service.games.fire(first, "1,1")
    with pytest.raises(NotNow, match="cannot move"):
        await service.fleets.shuffle(second)


async def test_being_hit_before_firing_makes_leaving_a_loss(service):
    _, first, second = await start_duel(service, rules=make_rules(turns="streak"))
    for cell in (await ship_cells(service, first))[:16]:
        await service.games.fire(first, cell)
    view = (await service.games.resign(second)).view
    assert view.seats[view.winner].player_id == first.id


async def test_a_duel_that_moved_to_another_shard_gets_that_shards_outage_back(service, clock):
    game_id, *players = await both_have_fired(service)
    old, new = (WaysIn((((GUILD >> 22) + offset) % 2,), 2) for offset in (0, 1))
    for actor in players:
        await service.games.move_here(actor._replace(channel_id=5, guild_id=GUILD + (1 << 22)), game_id)
    await tick(service, new)
    before = await service.store.load(game_id)
    for _ in range(9):
        clock.advance(15)
        await tick(service, old)
        assert await service.store.load(game_id) == before
    await tick(service, new)
    assert await seconds_left(service, game_id) == 120


async def test_an_outage_is_made_good_once_however_slow_that_is(service, second_service, clock, monkeypatch):
    async def slowly(*arguments):
        clock.advance(40)
        await extend_clocks(*arguments)

    monkeypatch.setattr(clocks, "ROWS_AT_ONCE", 1)
    games = [(await start_duel(service, ANN, rival))[0] for rival in (BOB, CAT)]
    await run_clock(service, clock, 300)
    await service.timekeeper.sign_off()
    deadlines = [(await service.store.load(game_id)).clock.deadline for game_id in games]
    clock.advance(60)
    monkeypatch.setattr(match_clocks, "extend_clocks", slowly)
    for _ in range(2):
        await tick(second_service)
    extended = [(await service.store.load(game_id)).clock.deadline for game_id in games]
    assert extended == [deadline + 60 for deadline in deadlines]


@pytest.mark.parametrize(("module", "failing"), [(match_clocks, "soonest_clock"), (timekeeper, "swap_heartbeat")])
async def test_time_when_the_database_was_down_is_given_back(service, clock, monkeypatch, module, failing):
    async def fail(*_):
        raise StorageError("down")

    game_id, *_ = await both_have_fired(service, turn_s=600)
    await run_clock(service, clock, 300)
    with monkeypatch.context() as outage:
        outage.setattr(module, failing, fail)
        for _ in range(80):
            clock.advance(5)
            with suppress(StorageError):
                await tick(service)
    await tick(service)
    assert 300 <= await seconds_left(service, game_id) <= 330


async def test_challenges_are_limited_to_one_per_person_and_five_in_all(service):
    first = await service.duels.challenge(ANN, SMALL, invited=BOB.person)
    with pytest.raises(TooManyGames, match="still open"):
        await service.duels.challenge(ANN, SMALL, invited=BOB.person)
    assert len(await successes(*(service.duels.challenge(ANN, SMALL) for _ in range(9)))) == 4
    await service.duels.decline(ANN, first.view.id)
    await service.duels.challenge(ANN, SMALL, invited=BOB.person)
    assert len(await service.games.inbox(ANN)) == 5


async def test_an_open_challenge_lasts_an_hour(service, clock):
    assert (await service.duels.challenge(ANN, SMALL)).view.deadline - clock.now == 3600
