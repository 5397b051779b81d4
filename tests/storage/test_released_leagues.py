"""What the upgrade makes of races, and of leagues that were played as duels. ea45ab1 showed these tables."""

import sqlite3
from contextlib import aclosing, closing

import pytest

from bot.game.match.kinds import DUEL, RACE
from bot.game.match.states import Status
from bot.game.tournaments.tournament import Stage
from bot.service.service import open_service
from bot.service.tournaments.jobs import ADVANCE_JOB
from db.admin.migrate import upgrade
from tests.lobby.support import hunt
from tests.storage.test_released_data import lobby_and_leagues, people_of, restored, restored_in  # noqa: F401
from tests.support.games import GUILD, query, run_due
from tests.tournaments.support import field_of, sink_a_board

SPRING, SPRINT, WEEKLY = 1859366839911446195, 1859458511667414545, 1859462517228167939
OPEN_GAME, RACE_OF_0007 = 1859570827789020302, 1859458097480186481
PLAYERS = dict(enumerate(field_of(9), 1))

# By division: the name, points, games played, games to play, and whether they were absent.
SPRING_TABLES = [
    [
        ("Player 1", 4, 4, 4, False),
        ("Player 2", 3, 4, 4, False),
        ("Player 3", 2, 4, 4, False),
        ("Player 4", 1, 4, 4, False),
        ("Player 5", 0, 4, 4, False),
    ],
    [
        ("Player 6", 3, 3, 3, False),
        ("Player 7", 2, 3, 3, False),
        ("Player 8", 1, 3, 3, False),
        ("Player 9", 0, 0, 3, True),
    ],
]
WEEKLY_TABLE = [
    ("Player 3", 1, 1, 3, False),
    ("Player 1", 1, 3, 3, False),
    ("Player 2", 0, 1, 3, False),
    ("Player 4", 0, 0, 3, False),
]
SPRINT_TABLE = [("Player 1", 18), ("Player 2", 24), ("Player 3", 30)]


@pytest.fixture
def upgraded(lobby_and_leagues):  # noqa: F811
    service, _ = lobby_and_leagues
    service.scheduler.handle(ADVANCE_JOB, service.referee.advance)
    return service


async def league_tables(service, league_id):
    league = await service.tournaments.read(league_id)
    tables = (league.table(division) for division in range(1, league.divisions + 1))
    return [[(line.entrant.name, *line.entrant.points) for line in table] for table in tables]


async def race_table(service, race_id):
    race = await service.tournaments.read(race_id)
    return [(line.entrant.name, race.total_of(line.entrant)) for line in race.table()]


def nameless(table, forgotten):
    return [("" if name == forgotten.name else name, *score) for name, *score in table]


async def test_finished_tournaments_keep_their_tables_champions_and_games(upgraded):
    assert await league_tables(upgraded, SPRING) == SPRING_TABLES
    assert await race_table(upgraded, SPRINT) == SPRINT_TABLE
    for tournament_id, games in ((SPRING, 13), (SPRINT, 6)):
        assert (await upgraded.tournaments.read(tournament_id)).champion.name == "Player 1"
        ids = await query(upgraded, f"SELECT id FROM games WHERE tournament_id = {tournament_id}")
        assert [(await upgraded.store.load(game_id)).status for (game_id,) in ids] == [Status.FINISHED] * games


@pytest.mark.parametrize("number", [1, 2, 9], ids=["champion", "second", "absentee"])
async def test_forgetting_a_player_takes_only_their_name_off_a_finished_table(upgraded, number):
    await upgraded.account.forget(PLAYERS[number])
    await run_due(upgraded)
    assert await league_tables(upgraded, SPRING) == [nameless(table, PLAYERS[number]) for table in SPRING_TABLES]
    assert await race_table(upgraded, SPRINT) == nameless(SPRINT_TABLE, PLAYERS[number])
    assert await query(upgraded, f"SELECT count(*) FROM games WHERE tournament_id = {SPRING}") == [(13,)]


async def test_a_race_of_an_earlier_release_keeps_its_table(tmp_path, database_url, clock):
    clock.now = 1_773_321_055
    await restored_in("0007", tmp_path, database_url)
    async with open_service(database_url, clock=clock) as service:
        assert await race_table(service, RACE_OF_0007) == [("Ann", 5), ("Bob", 8)]
        assert await query(service, "SELECT DISTINCT tournament_id FROM entrants WHERE place > 0") == [(RACE_OF_0007,)]
        ann, *_ = await people_of(service)
        await service.account.forget(ann)
        assert await race_table(service, RACE_OF_0007) == [("", 5), ("Bob", 8)]


async def test_the_running_league_ends_as_it_stands(upgraded):
    await run_due(upgraded)
    league = await upgraded.tournaments.read(WEEKLY)
    assert league.stage is Stage.FINISHED
    assert league.champion.name == "Player 3"
    assert await league_tables(upgraded, WEEKLY) == [WEEKLY_TABLE]


async def test_its_open_game_goes_on_as_an_ordinary_duel(upgraded):
    await run_due(upgraded)
    match = await upgraded.store.load(OPEN_GAME)
    assert match.status == Status.LIVE
    assert match.kind == DUEL
    assert match.tournament_id is None
    view = await hunt(upgraded, PLAYERS[4], OPEN_GAME)
    assert view.status is Status.FINISHED
    assert view.seats[view.winner].player_id == PLAYERS[4].id
    await run_due(upgraded)
    assert await league_tables(upgraded, WEEKLY) == [WEEKLY_TABLE]


@pytest.mark.slow
async def test_its_series_opens_the_next_which_is_a_race(upgraded, clock):
    await run_due(upgraded)
    (league,) = await upgraded.tournaments.listed(GUILD)
    assert league.plan.edition == 2
    assert league.plan.starts_at == 1_773_424_800 + 7 * 86400
    clock.now = league.plan.starts_at
    await run_due(upgraded)
    league = await upgraded.tournaments.read(league.id)
    assert {each.name for each in league.players} == {"Player 1", "Player 2", "Player 3"}  # The fourth finished none.
    assert (await upgraded.entries.play(PLAYERS[4], league.id)).view.kind is RACE
    for number, misses in ((4, 0), (1, 1)):
        await sink_a_board(upgraded, PLAYERS[number], league.id, misses)
    clock.now = league.plan.ends_at
    await run_due(upgraded)
    league = await upgraded.tournaments.read(league.id)
    assert [(line.entrant.name, league.total_of(line.entrant)) for line in league.table(1)[:2]] == [
        ("Player 4", 417),
        ("Player 1", 418),
    ]
    assert [each.plan.edition for each in await upgraded.tournaments.listed(GUILD)] == [3]


async def test_a_leader_who_has_played_but_not_won_stays_in_the_series_without_a_title(tmp_path, clock):
    clock.now = 1_773_427_341
    async with aclosing(restored("0013", tmp_path)) as database:
        with closing(sqlite3.connect(database.file)) as connection, connection:
            connection.execute("DELETE FROM fixtures WHERE tournament_id = ? AND done_1", (WEEKLY,))
        await upgrade(database)
    async with open_service(f"sqlite:///{database.file}", clock=clock) as service:
        service.scheduler.handle(ADVANCE_JOB, service.referee.advance)
        await run_due(service)
        assert (await service.tournaments.read(WEEKLY)).champion is None
        (league,) = await service.tournaments.listed(GUILD)
        assert [each.name for each in (await service.tournaments.read(league.id)).players] == ["Player 1"]
