import asyncio
from itertools import count

import pytest

from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import Refusal
from bot.game.parsing.time_text import When
from bot.game.tournaments.plan import MOST_PLAYERS, Format
from bot.game.tournaments.tournament import Stage
from bot.service.play.seating import MAX_LIVE_GAMES
from bot.service.tournaments.jobs import ADVANCE_JOB
from db.core.errors import StorageError
from db.core.records import Job
from tests.support.games import GUILD, STANDARD, query, run_clock, run_due, successes, win_duel
from tests.tournaments.support import (
    ADMIN,
    TINY,
    advanced,
    beat,
    begun,
    field_of,
    game_of,
    opened,
    refereed,  # noqa: F401
)


async def games_played(service):
    return (await query(service, "SELECT count(*) FROM games WHERE tournament_id IS NOT NULL"))[0][0]


async def test_seeded_by_rating_with_a_bye_and_a_series_to_a_title(service):
    ann, bob, cat = players = field_of(3)
    await win_duel(service, cat, ann)
    for channel_id in range(1, MAX_LIVE_GAMES + 1):
        await service.games.start(bob._replace(channel_id=channel_id), TINY, Opponent.SOLO)
    cup = await begun(service, players, best_of=3)
    assert [entrant.seed for entrant in (await advanced(service, cup)).entrants] == [3, 2, 1]
    starters = []
    for winner, loser in ((ann, bob), (bob, ann), (ann, bob), (ann, cat), (ann, cat)):
        starters.append(await beat(service, winner, loser))
        tournament = await advanced(service, cup)
    assert starters == [bob, ann, bob, cat, ann]
    assert tournament.stage == Stage.FINISHED
    assert tournament.champion.player_id == ann.id
    titles = [await service.tournaments.titles(*where) for where in ((GUILD, ann.id), (1, ann.id), (GUILD, cat.id))]
    assert titles == [["Cup"], [], []]


async def test_no_shows_alone_end_a_knockout_without_a_title(service, clock):
    players = field_of(4)
    cup = await begun(service, players, rules=STANDARD)
    await service.duels.ready(players[3], (await game_of(service, players[3])).id)
    await run_clock(service, clock, 900)
    assert (await advanced(service, cup)).bracket.sides(1) == (4, 2)
    await service.games.resign(players[1])
    ended = await advanced(service, cup)
    assert ended.stage == Stage.FINISHED
    assert ended.bracket.champion == 4
    assert ended.champion is None
    assert await query(service, "SELECT count(*) FROM achievements") == [(0,)]


@pytest.mark.parametrize("how", ["dropped", "banned", "forgotten"])
async def test_whoever_is_taken_out_gives_a_walkover_whether_playing_or_waiting(service, how):
    first, second, third = players = field_of(3)
    cup = await begun(service, players, best_of=3)
    for player in (first, second):
        if how == "dropped":
            await service.tournaments.drop(ADMIN, GUILD, cup, player.id)
        elif how == "banned":
            await service.admin.ban(ADMIN, GUILD, player.id)
        else:
            await service.account.forget(player)
        tournament = await advanced(service, cup)
    assert tournament.bracket.champion == 3
    assert await games_played(service) == 1
    assert await service.games.live(third) == []
    assert (tournament.entrants[0].name == "") == (how == "forgotten")


async def test_a_game_that_an_admin_ends_is_replayed_and_cancelling_ends_it(service):
    ann, _ = players = field_of(2)
    cup = await begun(service, players)
    await service.admin.end_games(ADMIN, GUILD, ann.id)
    assert (await advanced(service, cup)).stage == Stage.RUNNING
    assert await games_played(service) == 2
    with pytest.raises(Refusal, match="no such tournament"):
        await service.tournaments.cancel(ADMIN, GUILD + 1, cup)
    await service.tournaments.cancel(ADMIN, GUILD, cup)
    assert (await advanced(service, cup)).champion is None
    assert await service.games.live(ann) == []


async def test_it_starts_by_itself_or_is_called_off(service, clock):
    ann, bob, cat = players = field_of(3)
    cup = await opened(service, players, start=When(delay_s=60))
    lonely = await opened(service, [ann, ann, bob], name="Lonely", start=When(delay_s=60))
    await service.entries.leave(bob, lonely)
    await service.admin.ban(ADMIN, GUILD, cat.id)
    assert (await advanced(service, cup)).stage is Stage.OPEN
    clock.advance(60)
    assert (await advanced(service, cup)).bracket.players == 2
    assert (await advanced(service, lonely)).stage is Stage.NEVER_BEGAN
    for late, player in ((service.entries.join, ADMIN), (service.entries.leave, bob)):
        with pytest.raises(Refusal, match="already begun"):
            await late(player, cup)


async def test_limits(service, second_service, monkeypatch):
    monkeypatch.setitem(MOST_PLAYERS, Format.KNOCKOUT, 3)
    cup = await opened(service, [])
    with pytest.raises(Refusal, match="at least two"):
        await service.tournaments.start(ADMIN, GUILD, cup)
    joins = ((service, second_service)[n % 2].entries.join(player, cup) for n, player in enumerate(field_of(6)))
    assert len(await successes(*joins)) == 3
    for options, cause in (({"name": "CUP"}, "that name"), ({"name": "Tight", "rules": make_rules(2, 2)}, "fit")):
        with pytest.raises(Refusal, match=cause):
            await opened(service, [], **options)
    more = (opened((service, second_service)[n % 2], [], name=f"Cup {n}") for n in range(6))
    assert len(await successes(*more)) == 4


async def test_two_processes_and_games_that_end_together_make_each_round_once(service, second_service):
    services, players = (service, second_service), field_of(8)
    cup = await opened(service, players)
    assert len(await successes(*(each.tournaments.start(ADMIN, GUILD, cup) for each in services))) == 1
    job = Job(ADVANCE_JOB, str(cup), 0)
    for left, games in ((8, 4), (4, 6), (2, 7)):
        await asyncio.gather(*(each.referee.advance(job) for each in services))
        assert await games_played(service) == games
        await asyncio.gather(*(services[n % 2].games.resign(players[n]) for n in range(left // 2, left)))
    assert (await advanced(service, cup)).bracket.champion == 1


@pytest.mark.logs_errors
@pytest.mark.parametrize("has_committed", [False, True])
async def test_a_kill_at_each_step_neither_stalls_nor_doubles_a_round(service, clock, monkeypatch, has_committed):
    """Each attempt at the job dies at its first write, either just after it or just before the next."""
    players, commit = field_of(4), service.store._commit
    cup = await opened(service, players)
    await service.tournaments.start(ADMIN, GUILD, cup)

    async def dying(job):
        writes = count()

        async def commit_or_die(*move):
            if next(writes):
                raise StorageError("killed")
            await commit(*move)
            if has_committed:
                raise StorageError("killed")

        with monkeypatch.context() as patch:
            patch.setattr(service.store, "_commit", commit_or_die)
            return await service.referee.advance(job)

    async def restarted_until_idle():
        while await query(service, f"SELECT 1 FROM jobs WHERE kind = '{ADVANCE_JOB}'"):
            await run_due(service)
            clock.advance(10)
        return await service.tournaments.read(cup)

    service.scheduler.handle(ADVANCE_JOB, dying)
    await restarted_until_idle()
    await beat(service, players[2], players[1])
    await service.tournaments.drop(ADMIN, GUILD, cup, players[0].id)
    await restarted_until_idle()
    await beat(service, players[3], players[2])
    assert (await restarted_until_idle()).champion.player_id == players[3].id
    assert await games_played(service) == 3
    assert await query(service, "SELECT id FROM games WHERE ending IS NULL") == []
