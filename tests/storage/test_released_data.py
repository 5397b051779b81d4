"""Every file in released/ is a dump with every kind of game, and must open whole in this release. Never edit one."""

import sqlite3
from collections import Counter
from contextlib import aclosing, closing
from pathlib import Path

import pytest

from bot.game.aiming import example_volley
from bot.game.rules import Opponent
from bot.game.states import Status
from bot.service.actor import Style
from bot.service.service import open_service
from bot.service.standings import Question, View
from db.copy import copy_database
from db.engine import Database
from db.errors import StorageError
from db.migrate import upgrade
from tests.support import ANN, BOB, CAT, GUILD, query, win

DUMPS = sorted(Path(__file__).with_name("released").glob("*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def released(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    return Database(f"sqlite:///{tmp_path}/released.db")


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
        rated = await service.standings.leaderboard(GUILD, ANN.id, Question(View.RATING, season=1))
        assert [row.name for row in rated.page.rows] == ["Ann", "Bob"]
        for actor in (ANN, BOB, CAT):
            assert (await service.coach.review(actor)).review.shots
        for actor in (ANN, BOB, CAT):
            for view in await service.games.live(actor):
                if view.status is Status.LIVE and view.turn == view.seat:
                    there = actor._replace(channel_id=view.seats[view.seat].channel_id)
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
