import asyncio

import pytest

from bot.game.errors import Refusal
from bot.game.match.states import Pace
from bot.game.parsing.time_text import When
from bot.game.tournaments.plan import Format, make_plan, repeated
from bot.game.tournaments.repeating import Every
from bot.game.tournaments.tournament import Stage
from bot.service.tournaments.jobs import ADVANCE_JOB
from bot.service.tournaments.organising import Changes
from tests.lobby.support import hunt
from tests.support.games import GUILD, run_due
from tests.tournaments.support import ADMIN, TINY, advanced, begun, field_of, game_of, opened, refereed, sink_a_board  # noqa: F401

races_and_leagues = pytest.mark.parametrize("format", [Format.RACE, Format.LEAGUE])


async def daily_series(service, format):
    plan = make_plan("Dash", format, TINY, service.store.now(), start=When(delay_s=3600))
    return await service.tournaments.create(ADMIN, GUILD, repeated(plan, Every.DAILY, None))


@races_and_leagues
async def test_the_next_opens_once_on_two_processes_and_missed_ones_are_skipped(service, second_service, clock, format):
    first = await daily_series(service, format)
    second_service.scheduler.handle(ADVANCE_JOB, second_service.referee.advance)
    clock.advance(3600)
    await run_due(service)
    clock.advance(days=4, seconds=12 * 3600)
    await asyncio.gather(run_due(service), run_due(second_service))
    (following,) = await service.tournaments.listed(GUILD)
    assert following.plan.edition == 2
    assert following.plan.starts_at == first.plan.starts_at + 5 * 86_400


@races_and_leagues
async def test_a_series_that_nobody_enters_three_times_pauses_until_it_is_resumed(service, clock, format):
    await daily_series(service, format)
    for _ in range(24 * 4):
        clock.advance(3600)
        await run_due(service)
    last, *earlier = await service.tournaments.listed(GUILD, with_past=True)
    assert last.stage.is_over is True
    assert last.plan.repeat.is_paused is True
    assert len(earlier) == 2
    await service.tournaments.resume(ADMIN, GUILD, last.id)
    with pytest.raises(Refusal, match="not paused"):
        await service.tournaments.resume(ADMIN, GUILD, last.id)
    assert [each.plan.edition for each in await service.tournaments.listed(GUILD)] == [4]


@races_and_leagues
async def test_an_edit_moves_renames_and_stops_a_series(service, clock, format):
    race = await daily_series(service, format)
    await service.tournaments.edit(ADMIN, GUILD, race.id, Changes("Late", When(delay_s=7200), stop_repeating=True))
    stages = []
    for _ in range(2):
        clock.advance(3600)
        stages.append((await advanced(service, race.id)).stage)
    assert stages == [Stage.OPEN, Stage.RUNNING]
    with pytest.raises(Refusal, match="already begun"):
        await service.tournaments.edit(ADMIN, GUILD, race.id, Changes("Later"))
    clock.advance(days=2)
    assert (await advanced(service, race.id)).plan.name == "Late"
    assert await service.tournaments.listed(GUILD) == []


@races_and_leagues
async def test_a_closed_one_ends_as_soon_as_everybody_has_finished(service, clock, format):
    ann, bob, late = field_of(3)
    race = await begun(service, [ann, bob], format, boards=1)
    await service.tournaments.edit(ADMIN, GUILD, race, Changes(close=True))
    with pytest.raises(Refusal, match="no more players"):
        await service.entries.play(late, race)
    for misses, player in enumerate((ann, bob)):
        await sink_a_board(service, player, race, misses)
    clock.advance(60)
    assert (await advanced(service, race)).champion.player_id == ann.id


async def test_a_knockout_at_their_own_pace_goes_to_whoever_fires(service, clock):
    ann, bob = field_of(2)
    cup = await begun(service, [ann, bob], pace=Pace.OWN)
    clock.advance(200)
    await hunt(service, bob, (await game_of(service, bob)).id, misses=2)
    for _reminder_then_end in range(2):
        clock.advance(days=2)
        tournament = await advanced(service, cup)
    assert tournament.bracket.champion == 2


async def test_seasons_turn_by_themselves_once_a_month(service, clock):
    await service.admin.set_up(GUILD, {"monthly_seasons": True})
    seasons = []
    for days in (0, 19, 2, 1, 30):  # From 11 March.
        clock.advance(days=days)
        await run_due(service)
        seasons.append(await service.standings.season(GUILD))
    assert seasons == [1, 1, 2, 2, 3]
