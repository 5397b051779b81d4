"""Tricks and accidents that must not decide a tournament."""

import pytest

from bot.game.errors import NotNow
from bot.game.tournaments.knockout import FINAL
from bot.game.tournaments.plan import Format
from bot.game.tournaments.tournament import Stage
from tests.support.games import GUILD
from tests.tournaments.support import ADMIN, advanced, beat, begun, field_of, game_of, opened, refereed  # noqa: F401


async def test_nobody_is_champion_without_winning_a_game(service, clock):
    cup = await begun(service, field_of(4))
    for _ in ("semi-finals", "final"):
        clock.advance(901)
        tournament = await advanced(service, cup)
    assert tournament.stage == Stage.FINISHED
    assert tournament.champion is None


async def test_resigning_loses_one_game_and_leaving_the_whole_series(service):
    ann, bob = field_of(2)
    cup = await begun(service, (ann, bob), best_of=5)
    await beat(service, bob, ann)
    await advanced(service, cup)
    await service.games.resign(ann, (await game_of(service, ann)).id)
    series = (await advanced(service, cup)).bracket.series[FINAL]
    assert series.wins == (0, 2)
    assert series.winner is None
    await service.entries.quit(ann, cup)
    assert (await advanced(service, cup)).champion.player_id == bob.id


async def test_joining_and_being_forgotten_takes_no_place(service):
    (ann,) = field_of(1)
    cup = await opened(service, [])
    for _ in range(64):
        await service.entries.join(ann, cup)
        await service.account.forget(ann)
    assert len((await service.entries.join(ann, cup)).players) == 1


async def test_a_dropped_player_cannot_return_by_being_forgotten(service):
    (ann,) = field_of(1)
    cup = await opened(service, [ann])
    await service.tournaments.drop(ADMIN, GUILD, cup, ann.id)
    await service.account.forget(ann)
    with pytest.raises(NotNow, match="out of this tournament"):
        await service.entries.join(ann, cup)


async def test_a_race_board_that_an_admin_ends_is_dealt_again(service):
    (ann,) = field_of(1)
    race = await begun(service, [ann], Format.RACE, boards=1)
    first = await service.entries.play(ann, race)
    await service.admin.end_games(ADMIN, GUILD, ann.id)
    assert (await service.entries.play(ann, race)).view.id != first.view.id
