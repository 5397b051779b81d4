"""Every file in released/ is a dump with every kind of game, and must open whole in this release. Never edit one."""

import sqlite3
from collections import Counter
from contextlib import aclosing, closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.game.board.aiming import example_volley
from bot.game.board.rules import Opponent
from bot.game.match.kinds import KNOCKOUT, RACE
from bot.game.match.recorded import RECORDED_SEAT, hunt_of
from bot.game.match.states import Status
from bot.service.core.actor import Actor, NoticeMode, Style
from bot.service.service import open_service
from bot.service.standings.leaderboards import LeaderboardQuery, View
from bot.service.tournaments.jobs import ADVANCE_JOB
from db.admin.copy import copy_database
from db.admin.migrate import revisions_folder, upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from tests.lobby.support import EVE, FAY, GUS, hunt, recorded
from tests.support.games import ANN, BOB, CAT, GUILD, query, run_due, win
from tests.tournaments.support import targets

DUMPS = Path(__file__).with_name("released")


# Of 0013.sql.
HAL, IVY, JON, KIM, LEO = (
    Actor(3000 + n, name, 80 + n, (600 + n) << 22) for n, name in enumerate(("Hal", "Ivy", "Jon", "Kim", "Leo"), 3)
)
GWEN_ID = 5000000001
EVE_AND_FAY, GUS_AND_HAL, IVY_AND_EVE = 1859571719078789165, 1859572153188671404, 1859572311523624848
JON_AND_GWEN, IN_MID_HUNT, PLACING = 1859572853637894437, 1859573205959432603, 1859573344371474922
LEAGUE_DUEL = 1859570784797131266
SHOTS_FIRED_AHEAD = 15 + 10  # By the losers of GUS_AND_HAL and LEAGUE_DUEL.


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
        assert stats.overall.best == 18
        assert stats.daily_streak == 1
        assert await service.account.style(BOB) == Style.PICTURE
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
    assert counts["games"] == 22
    assert await query(service, "SELECT id FROM players WHERE id = 5") == []


async def copied(revision, folder, url):
    """Upgrades a dump and copies it to `url`. Returns the rows that the dump's tables hold."""
    async with aclosing(restored(revision, folder)) as source, aclosing(Database(url)) as target:
        counts = row_counts(source)
        await upgrade(source)
        await copy_database(source, target, lambda *_: None, force=False)
    return counts


async def restored_in(revision, folder, url):
    """Like `copied`, but still at its own revision, so that the upgrade meets its rows in that kind of database."""

    def fill(target, source):
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(revisions_folder()))
        command.upgrade(config, revision)
        schema = sa.MetaData()
        schema.reflect(target)
        for table in reversed(schema.sorted_tables):
            target.execute(table.delete())
        for table in schema.sorted_tables:
            for column in table.columns:
                column.type = sa.JSON(none_as_null=True) if isinstance(column.type, sa.JSON) else column.type
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), [dict(row) for row in rows])

    async with aclosing(restored(revision, folder)) as dump, aclosing(Database(url)) as database:
        with sa.create_engine(f"sqlite:///{dump.file}", poolclass=sa.NullPool).connect() as source:
            async with database.write() as target:
                await target.run_sync(fill, source)
        return row_counts(dump)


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
            assert table == table
            assert str(person.id) not in rows
            assert person.name not in rows


@pytest.fixture
async def lobby_and_leagues(tmp_path, database_url, clock):
    """Like `everything`, for 0013.sql. The comment that begins it says who and what is there."""
    clock.now = 1_773_427_341
    counts = await restored_in("0013", tmp_path, database_url)
    async with open_service(database_url, clock=clock) as service:
        yield service, counts


async def test_the_lobby_a_party_and_leagues_open_whole(lobby_and_leagues):
    service, counts = lobby_and_leagues
    for table in ("players", "games", "boards", "ships", "shots", "party_shots", "entrants"):
        ((before,), ((now,),)) = counts[table], await query(service, f"SELECT count(*) FROM {table}")
        assert table == table
        assert now - before == (SHOTS_FIRED_AHEAD if table == "shots" else 0)
    games = [await service.store.load_any(game_id) for (game_id,) in await query(service, "SELECT id FROM games")]
    assert Counter(game.status for game in games) == {"finished": 31, "live": 4, "placing": 1}
    assert {each.plan.name: each.stage for each in await service.tournaments.listed(GUILD, with_past=True)} == {
        "Spring League": "finished",
        "Sprint": "finished",
        "Weekly League": "running",
    }
    assert await service.safety.blocks(KIM.id) == 1
    assert len(await service.safety.reports()) == 1
    assert (await service.sign_in.actor("bjJLkP6RoJyIiqLHsN69BoGd2oWJyE6ZDWXumhcePQk")).name == "Gwen"


async def test_the_lobby_a_party_and_leagues_carry_on(lobby_and_leagues, clock):
    service, _ = lobby_and_leagues
    service.scheduler.handle(ADVANCE_JOB, service.referee.advance)
    await hunt(service, GUS, IN_MID_HUNT)
    view = await hunt(service, FAY, IN_MID_HUNT, misses=40)
    assert view.status == Status.FINISHED
    assert view.seats[view.winner].player_id != FAY.id
    for _ in range(8):  # Nobody moves again, so the stored jobs alone must end every game, and the league's week.
        clock.advance(days=1)
        await run_due(service)
    assert await query(service, "SELECT count(*) FROM games WHERE due_at IS NOT NULL") == [(0,)]
    assert [each.plan.edition for each in await service.tournaments.listed(GUILD)] == [2]


async def test_old_offers_are_gone(lobby_and_leagues):
    service, counts = lobby_and_leagues
    assert counts["offers"] == (2,)
    assert await query(service, "SELECT * FROM offers") == []
    assert await query(service, "SELECT * FROM jobs WHERE kind = 'offer'") == []


async def test_a_lobby_duel_that_was_being_set_up_is_played_out(lobby_and_leagues):
    service, _ = lobby_and_leagues
    match = (await service.duels.ready(IVY, PLACING)).view
    stored = await service.store.load(PLACING)
    cells = [iter(targets(stored, seat)[1]) for seat in (0, 1)]
    while match.status is Status.LIVE:
        match = (await service.games.fire((HAL, IVY)[match.turn], next(cells[match.turn]), PLACING)).view
    assert match.status is Status.FINISHED


async def test_exactly_the_past_lobby_hunts_that_qualify_are_recordings(lobby_and_leagues):
    """Not Eve's at the fleet that Ivy arranged, nor the five shots of Kim and Leo. Ratings are from before."""
    service, _ = lobby_and_leagues
    assert set(await query(service, "SELECT game_id, owner_id, rating, by_guest FROM recordings")) == {
        (EVE_AND_FAY, EVE.id, 1000, False),
        (EVE_AND_FAY, FAY.id, 1000, False),
        (GUS_AND_HAL, GUS.id, 1000, False),
        (GUS_AND_HAL, HAL.id, 1000, False),
        (IVY_AND_EVE, IVY.id, 1000, False),
        (JON_AND_GWEN, JON.id, 1000, False),
        (JON_AND_GWEN, GWEN_ID, 1000, True),
    }


async def owners_met(service, actor):
    """Duels every recording that is left for the actor."""
    while (await recorded(service, actor)).seats[RECORDED_SEAT].recording:
        pass
    own_duels = f"recorded_duels JOIN boards USING (game_id) WHERE player_id = {actor.id}"
    return sorted(owner_id for (owner_id,) in await query(service, f"SELECT owner_id FROM {own_duels}"))


@pytest.mark.slow
async def test_every_past_hunt_can_be_met_once(lobby_and_leagues):
    service, _ = lobby_and_leagues
    assert await owners_met(service, LEO) == [EVE.id, FAY.id, GUS.id, HAL.id, IVY.id, JON.id, GWEN_ID]


@pytest.mark.slow
async def test_a_block_from_before_the_upgrade_keeps_past_hunts_away(tmp_path, clock):
    """Kim's block of Leo is in the dump, but neither has a recording. So they take over the hunts of Eve and Jon."""
    clock.now = 1_773_427_341
    async with aclosing(restored("0013", tmp_path)) as database:
        with closing(sqlite3.connect(database.file)) as connection, connection:
            for old, new, game_id in ((EVE, LEO, EVE_AND_FAY), (JON, KIM, JON_AND_GWEN)):
                seat = "player_id = ? AND game_id = ?"
                connection.execute(f"UPDATE boards SET player_id = ? WHERE {seat}", (new.id, old.id, game_id))
        await upgrade(database)
    async with open_service(f"sqlite:///{database.file}", clock=clock) as service:
        assert await owners_met(service, KIM) == [FAY.id, GUS.id, HAL.id, IVY.id]
        assert await owners_met(service, LEO) == [GUS.id, HAL.id, IVY.id, GWEN_ID]


@pytest.mark.parametrize(("game_id", "shots", "winner"), [(GUS_AND_HAL, [36, 50], 0), (LEAGUE_DUEL, [41, 32], 1)])
async def test_shots_fired_ahead_in_a_duel_that_had_ended_are_kept(lobby_and_leagues, game_id, shots, winner):
    service, _ = lobby_and_leagues
    match = await service.store.load(game_id)
    assert [len(hunt_of(match, seat).shots) for seat in (0, 1)] == shots
    assert match.winner == winner
