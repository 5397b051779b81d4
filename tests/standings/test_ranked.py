"""Only real contests rank, and a rating shows strength."""

import asyncio
import sqlite3
from contextlib import aclosing, closing
from random import Random

from bot.game.board.rules import Opponent, make_rules
from bot.game.standings.rating import NEWCOMER, after_duel
from bot.service.standings.leaderboards import View
from bot.service.standings.ratings import shown_rating
from db.admin.migrate import upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from tests.standings.test_service import everyone, ranked
from tests.storage.test_released_data import DUMPS
from tests.support.games import ANN, BOB, CAT, GUILD, STANDARD, finish, lose, solve, win, win_duel


async def wins_table(service):
    return [(row.name, row.totals.wins, row.totals.practice_wins) for row in await ranked(service)]


async def ratings(service):
    return {row.name: shown_rating(row.totals) for row in await ranked(service, View.RATING)}


async def test_tiny_and_hinted_wins_only_break_ties(service):
    for _ in range(3):
        await win(service, ANN, make_rules(1, 1, fleet="1"), Opponent.EXPERT)
    await service.games.start(CAT, STANDARD, Opponent.SOLO)
    await service.coach.hint(CAT)
    await finish(service, CAT)
    await win(service, BOB, make_rules(5, 7, fleet="four"))
    assert await wins_table(service) == [("Bob", 1, 0), ("Ann", 0, 3), ("Cat", 0, 1)]
    assert (await service.standings.stats(GUILD, ANN.id)).by_wins.place == 2
    assert [member.name for member in await everyone(service)] == ["Bob", "Ann", "Cat"]


async def test_a_practice_game_and_a_challenge_say_what_they_count_for(ann, bob):
    assert "Practice game" in (await ann.slash("start", rows=2, cols=2, fleet="1")).text
    assert "Rated: Ann 1000?, Bob 1000?" in (await ann.slash("duel", opponent=bob)).text
    assert "Unrated: only the standard board" in (await bob.slash("duel", rows=9)).text


async def test_newcomers_move_alike_and_a_thrown_duel_gives_nothing(service):
    await win_duel(service, ANN, BOB)
    assert await ratings(service) == {"Ann": 1022, "Bob": 978}
    for _ in range(3):
        await win_duel(service, ANN, CAT, shots=1)
    after = await ratings(service)
    assert after["Ann"] == 1022
    assert after["Cat"] < 950
    assert (await wins_table(service))[0] == ("Ann", 1, 3)


async def test_a_ban_takes_back_what_its_games_gave(service):
    await win_duel(service, ANN, BOB)
    for _ in range(2):
        await service.admin.ban(CAT, GUILD, BOB.id)
        assert await ratings(service) == {"Ann": 1000}
    await service.admin.unban(CAT, GUILD, BOB.id)
    assert await ratings(service) == {"Ann": 1022, "Bob": 978}


async def test_an_unsure_rating_is_not_ranked_above_a_sure_one(service, monkeypatch):
    monkeypatch.setattr("bot.service.standings.ratings.DUELS_TO_BE_SURE", 2)
    await win_duel(service, ANN, BOB)
    await win_duel(service, CAT, BOB)
    assert [(row.name, row.totals.sure) for row in await ranked(service, View.RATING)][:2] == [
        ("Bob", True),
        ("Ann", False),
    ]


async def test_the_cap_on_a_pair_spans_servers(service):
    for guild_id in (1, 2, 3, 4):
        ended = await win_duel(service, ANN._replace(guild_id=guild_id), BOB._replace(guild_id=guild_id), shots=1)
        assert bool(await service.standings.rating_changes(ended.id)) == (guild_id < 4)


def test_equals_stay_near_the_start():
    rng, pair = Random(1), [NEWCOMER, NEWCOMER]
    for _ in range(200):
        rng.shuffle(pair)
        pair = list(after_duel(*pair))
    assert all(abs(rating.points - 1000) < 60 for rating in pair)


async def test_a_copied_daily_gets_no_place_and_no_achievement(service):
    copied, honest = await solve(service, ANN, misses=5), await solve(service, BOB, misses=6)
    assert [(await service.daily.result(view, GUILD)).place for view in (copied, honest)] == [None, 1]
    assert (await service.achievements.of(ANN.id)).earned == {}


async def test_a_streak_follows_the_players_own_days(service, clock):
    clock.advance(11 * 3600)  # 15:00 in California, in winter.
    await solve(service, ANN)
    clock.advance(26 * 3600)
    assert (await service.standings.stats(GUILD, ANN.id)).daily_streak == 1
    assert (await service.daily.result(await solve(service, ANN), GUILD)).streak == 2
    clock.advance(days=2)
    assert (await service.daily.result(await solve(service, ANN), GUILD)).streak == 1


async def test_sharing_a_daily_enters_it_in_that_server_once(server, ann):
    await solve(server.service, ann.actor._replace(guild_id=9))
    result = await ann.slash("daily")
    assert "Place" not in result.text
    assert "Place 1 in the server" in (await ann.press(result, "Share")).text
    there = ann.elsewhere()
    await there.press(await there.slash("daily"), "Share")
    for guild_id in (server.guild.id, None):
        assert (await server.service.standings.stats(guild_id, ann.actor.id)).overall.wins == 1


async def test_no_rank_by_wins_without_a_win_and_no_grade_for_one_shot(server, ann):
    await lose(server.service, ann.actor, STANDARD)
    assert "Rank this season: none yet" in (await ann.slash("stats")).text
    assert "Skill: 0" not in (await ann.slash("review")).text


async def test_the_expert_says_that_it_remembers(server, ann):
    for game in range(3):
        await ann.slash("start", opponent="expert")
        board = await ann.slash("place", layout="A1h C1h E1h G1h I1h")
        if game:
            assert "remembers" in (await ann.press(board, "Place")).text
        for cell in (await ann.water())[: 17 if game == 2 else 1]:
            board = await ann.fire(cell)
        if game < 2:
            await ann.slash("exit")
    assert "You have lost!" in board.text
    assert "remembers" in board.text


async def test_help_has_the_policy_and_works_on_a_full_disk(server, ann, monkeypatch):
    def full():
        raise StorageError("database or disk is full")

    monkeypatch.setattr(server.service.store.database, "write", full)
    privacy = await ann.press(await ann.slash("help"), "Privacy and problems")
    assert [file.filename for file in privacy.message.attachments] == ["privacy.md"]
    assert "To report a problem" in privacy.text


def test_the_migration_recounts_and_replays(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((DUMPS / "0007.sql").read_text(encoding="utf-8"))
        old.execute("DELETE FROM seasons")
        totals = "SELECT SUM(wins{}) FROM standings WHERE season = 1"
        before = old.execute(totals.format("")).fetchone()
        old.commit()
        asyncio.run(upgraded(f"sqlite:///{tmp_path}/old.db"))
        assert (
            old.execute(totals.format("")).fetchone()
            < before
            == old.execute(totals.format(" + practice_wins")).fetchone()
        )
        assert all(900 < mu < 1100 for (mu,) in old.execute("SELECT mu FROM ratings WHERE season = 1"))


async def upgraded(url):
    async with aclosing(Database(url)) as database:
        await upgrade(database)
