import pytest

from bot.game.errors import Refusal
from bot.game.parsing.time_text import When
from bot.game.tournaments.plan import Format
from bot.game.tournaments.tournament import Stage
from bot.service.tournaments.jobs import LOOK_AT_RESULTS_EVERY_S
from tests.support.games import GUILD, STANDARD, query, successes
from tests.tournaments.support import (
    ADMIN,
    advanced,
    begun,
    field_of,
    game_of,
    opened,
    refereed,  # noqa: F401
    sink_a_board,
    targets,
)

DAY_S = 86_400


async def test_the_fewest_guesses_win_and_an_unfinished_board_counts_as_all_its_cells(service, clock):
    ann, bob, quitter, slow, absent, late = players = field_of(6)
    race = await begun(service, players[:-1], Format.RACE, boards=2)
    for player, misses in ((ann, 1), (ann, 1), (bob, 2), (bob, 2), (late, 0), (late, 2), (quitter, 0)):
        clock.advance(1)
        await sink_a_board(service, player, race, misses)
    assert await service.entries.play(ann, race) is None
    await service.games.resign(quitter, (await service.entries.play(quitter, race)).view.id)
    await service.entries.play(slow, race)
    await service.entries.play(absent, race)
    with pytest.raises(Refusal, match="no hints"):
        await service.coach.hint(slow)
    assert (await advanced(service, race)).stage is Stage.RUNNING

    clock.advance(DAY_S)
    await service.games.fire(slow, targets(await game_of(service, slow), 0)[1][0])  # Before the job has run.
    with pytest.raises(Refusal, match="is over"):
        await service.entries.play(slow, race)
    clock.advance(LOOK_AT_RESULTS_EVERY_S)
    result = await advanced(service, race)
    table = [(entrant.player_id, result.total_of(entrant)) for _place, entrant, _movement in result.table()]
    assert table == [(ann.id, 4), (late.id, 4), (quitter.id, 5), (bob.id, 6), (slow.id, 8), (absent.id, 8)]
    assert result.champion.player_id == ann.id
    assert await service.games.live(absent) == []
    assert await query(service, "SELECT count(*) FROM standings") == [(0,)]


async def test_two_presses_begin_one_board_and_everybody_has_their_own_fleet(service, second_service, clock):
    ann, bob = players = field_of(2)
    race = await begun(service, players, Format.RACE, rules=STANDARD, boards=1)
    boards = await successes(*(each.entries.play(ann, race) for each in (service, second_service)))
    assert boards[0].view.id == boards[1].view.id
    await service.entries.play(bob, race)
    assert (await game_of(service, ann)).game.layouts != (await game_of(service, bob)).game.layouts
    await sink_a_board(service, bob, race)
    clock.advance(DAY_S)
    await advanced(service, race)
    assert await query(service, "SELECT player_id FROM achievements WHERE name = 'title'") == [(bob.id,)]


async def test_nobody_who_is_out_wins_or_gets_back_in(service, clock):
    dropped, banned, forgotten, honest = players = field_of(4)
    race = await begun(service, players, Format.RACE, boards=2)
    for player in players:
        await sink_a_board(service, player, race, misses=player is honest)
        await service.entries.play(player, race)
    await service.tournaments.drop(ADMIN, GUILD, race, dropped.id)
    await service.admin.ban(ADMIN, GUILD, banned.id)
    await service.account.forget(forgotten)
    await advanced(service, race)
    for player in players[:3]:
        assert await service.games.live(player) == []
        for attempt in (service.entries.join, service.entries.play):
            with pytest.raises(Refusal, match="banned" if player is banned else "You are out"):
                await attempt(player, race)
    assert await query(service, f"SELECT id FROM players WHERE id = {forgotten.id}") == []
    clock.advance(DAY_S)
    assert (await advanced(service, race)).champion.player_id == honest.id
    assert await query(service, "SELECT count(*) FROM traces") == [(0,)]
    await service.account.forget(honest)
    assert await service.tournaments.titles(None, honest.id) == []


async def test_a_race_that_nobody_plays_or_nobody_starts_has_no_champion(service, clock):
    (ann,) = field_of(1)
    unplayed = await opened(service, [ann], Format.RACE, start=When(delay_s=60), deadline=When(delay_s=600))
    unstarted = await opened(service, [ann], Format.RACE, name="Late", deadline=When(at=service.store.now() + 600))
    with pytest.raises(Refusal, match="not begun"):
        await service.entries.play(ann, unplayed)
    for seconds, stage in ((60, Stage.RUNNING), (599, Stage.RUNNING), (1, Stage.FINISHED)):
        clock.advance(seconds)
        assert (result := await advanced(service, unplayed)).stage is stage
    assert result.champion is None
    assert (await advanced(service, unstarted)).stage == Stage.NEVER_BEGAN
