"""Every file in released/ is a dump with every kind of game, and must open whole in this release. Never edit one."""

import sqlite3
from collections import Counter
from contextlib import aclosing, closing
from pathlib import Path

import pytest

from bot.game.board.aiming import example_volley
from bot.game.board.rules import Opponent
from bot.game.match.kinds import KNOCKOUT, RACE
from bot.game.match.states import Status
from bot.service.core.actor import Actor, NoticeMode, Style
from bot.service.service import open_service
from bot.service.standings.leaderboards import LeaderboardQuery, View
from bot.service.tournaments.jobs import ADVANCE_JOB
from db.admin.copy import copy_database
from db.admin.migrate import upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from tests.lobby.support import FAY, GUS, hunt
from tests.support.games import ANN, BOB, CAT, GUILD, query, run_due, win

DUMPS = Path(__file__).with_name("released")


def restored(revision, folder):
    with closing(sqlite3.connect(folder / "released.db")) as connection:
        connection.executescript((DUMPS / f"{revision}.sql").read_text(encoding="utf-8"))
    return Database(f"sqlite:///{folder}/released.db")


@pytest.fixture
def released(tmp_path):
    return restored("0001", tmp_path)


def row_counts(database):
    with closing(sqlite3.connect(database.file)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: connection.execute(f"SELECT count(*) FROM {name}").fetchone() for (name,) in tables}


async def test_a_released_database_is_upgraded_copied_and_played_on(released, database_url, clock):
    before = row_counts(released)
    async with aclosing(released), aclosing(Database(database_url)) as target:
        await upgrade(released)
        await copy_database(released, target, lambda *_: None, force=False)
    assert before.items() <= row_counts(released).items()
    async with open_service(database_url, clock=clock) as service:
        matches = [await service.store.load(game_id) for (game_id,) in await query(service, "SELECT id FROM games")]
        assert Counter(match.status for match in matches) == {
            "finished": 11,
            "live": 7,
            "void": 2,
            "placing": 1,
            "challenge": 1,
        }
        assert {match.opponent for match in matches if match.status is Status.LIVE} == set(Opponent)
        assert {match.opponent for match in matches if match.status is Status.FINISHED} == set(Opponent)
        shots = sum(len(volley.cells) for match in matches for volley in match.game.volleys)
        assert (shots,) == before["shots"]
        stats = await service.standings.stats(GUILD, ANN.id)
        assert (stats.overall.best, stats.daily_streak, await service.account.style(BOB)) == (18, 1, Style.PICTURE)
        rated = await service.standings.leaderboard(GUILD, ANN.id, LeaderboardQuery(View.RATING, season=1))
        assert [row.name for row in rated.page.rows] == ["Ann", "Bob"]
        for actor in (ANN, BOB, CAT):
            assert (await service.coach.review(actor)).review.shots
        for actor in (ANN, BOB, CAT):
            for view in await service.games.live(actor):
                if view.status is Status.LIVE and view.turn == view.seat:
                    there = actor._replace(channel_id=view.channel_id)
                    after = await service.games.fire(there, example_volley(view.target.chart, view.volley_size))
                    assert after.view.target.chart.fired > view.target.chart.fired


async def test_a_copy_overwrites_only_when_forced(released, service):
    await win(service, ANN._replace(id=5))
    target = service.store.database
    async with aclosing(released):
        await upgrade(released)
        with pytest.raises(StorageError, match="not empty"):
            await copy_database(released, target, lambda *_: None, force=False)
        with pytest.raises(StorageError, match="itself"):
            await copy_database(target, target, lambda *_: None, force=True)
        assert await query(service, "SELECT id FROM players") == [(5,)]
        counts = await copy_database(released, target, lambda *_: None, force=True)
    assert (counts["games"], await query(service, "SELECT id FROM players WHERE id = 5")) == (22, [])


async def copied(revision, folder, url):
    """Upgrades a dump and copies it to `url`. Returns the rows that the dump's tables hold."""
    async with aclosing(restored(revision, folder)) as source, aclosing(Database(url)) as target:
        counts = row_counts(source)
        await upgrade(source)
        await copy_database(source, target, lambda *_: None, force=False)
    return counts


@pytest.fixture
async def everything(tmp_path, database_url, clock):
    """A service on a copy of 0007.sql, at the moment of that dump, and the rows that the dump's tables hold."""
    clock.now = 1_773_321_055
    counts = await copied("0007", tmp_path, database_url)
    async with open_service(database_url, clock=clock) as service:
        yield service, counts


async def people_of(service):
    ((guild_id, channel_id),) = await query(service, "SELECT guild_id, channel_id FROM servers")
    players = await query(service, "SELECT id, name FROM players ORDER BY name")
    return [Actor(player_id, name, channel_id, guild_id) for player_id, name in players]


async def test_every_kind_of_data_opens_whole_and_carries_on(everything, clock):
    service, counts = everything
    for table, (rows,) in counts.items():
        assert rows > 0
        ((now,),) = await query(service, f"SELECT count(*) FROM {table}")
        assert now >= rows if table == "posts" else now == rows  # The boards of ended duels have joined the posts.
    ann, bob, cat = await people_of(service)
    assert (await service.account.preferences(bob))[:4] == (Style.EMOJI, NoticeMode.DM, "de", False)
    assert (await service.store.servers.settings(ann.guild_id)).language == "fr"
    assert await service.store.servers.is_banned(ann.guild_id, cat.id)
    assert (await service.coach.review(ann)).review.shots
    assert (await service.puzzles.open(ann)).chart.untried
    assert {view.kind for view in await service.games.live(bob)} >= {KNOCKOUT, RACE}
    for _ in range(4):  # Nobody moves again, so the stored jobs alone must end every duel.
        clock.advance(days=1)
        await run_due(service)
    assert await query(service, "SELECT count(*) FROM games WHERE due_at IS NOT NULL") == [(0,)]
    assert await query(service, "SELECT count(*) FROM jobs WHERE kind = 'tournament'") == [(2,)]  # For Discord to run.
    assert await query(service, "SELECT * FROM erasures") == []


async def test_forgetting_leaves_no_id_and_no_name_in_any_table(everything):
    service, counts = everything
    for person in await people_of(service):
        await service.account.forget(person)
        for table in counts:
            rows = repr(await query(service, f"SELECT * FROM {table}"))
            assert (table, str(person.id) in rows, person.name in rows) == (table, False, False)


@pytest.fixture
async def lobby_and_leagues(tmp_path, database_url, clock):
    """Like `everything`, for 0013.sql. The comment that begins it says who and what is there."""
    clock.now = 1_773_427_341
    counts = await copied("0013", tmp_path, database_url)
    async with open_service(database_url, clock=clock) as service:
        yield service, counts


async def test_the_lobby_a_party_and_leagues_open_whole(lobby_and_leagues):
    service, counts = lobby_and_leagues
    for table in ("players", "games", "boards", "ships", "shots", "party_shots", "entrants", "fixtures", "offers"):
        assert (table, await query(service, f"SELECT count(*) FROM {table}")) == (table, [counts[table]])
    games = [await service.store.load_any(game_id) for (game_id,) in await query(service, "SELECT id FROM games")]
    assert Counter(game.status for game in games) == {"finished": 31, "live": 4, "placing": 1}
    assert {each.plan.name: each.stage for each in await service.tournaments.listed(GUILD, with_past=True)} == {
        "Spring League": "finished",
        "Sprint": "finished",
        "Weekly League": "running",
    }
    kim, leo = 3006, 3007
    assert [(await service.lobby.waiting(each)).is_searching for each in (kim, leo)] == [True, False]
    assert (await service.safety.blocks(kim), len(await service.safety.reports())) == (1, 1)
    assert (await service.sign_in.actor("bjJLkP6RoJyIiqLHsN69BoGd2oWJyE6ZDWXumhcePQk")).name == "Gwen"


async def test_the_lobby_a_party_and_leagues_carry_on(lobby_and_leagues, clock):
    service, _ = lobby_and_leagues
    service.scheduler.handle(ADVANCE_JOB, service.referee.advance)
    in_mid_hunt = 1859573205959432603
    await hunt(service, GUS, in_mid_hunt)
    view = await hunt(service, FAY, in_mid_hunt, misses=40)
    assert (view.status, view.seats[view.winner].player_id == FAY.id) == (Status.FINISHED, False)
    for _ in range(8):  # Nobody moves again, so the stored jobs alone must end every game, and the league's week.
        clock.advance(days=1)
        await run_due(service)
    assert await query(service, "SELECT count(*) FROM games WHERE due_at IS NOT NULL") == [(0,)]
    assert await query(service, "SELECT * FROM offers") == []
    assert [each.plan.edition for each in await service.tournaments.listed(GUILD)] == [2]
