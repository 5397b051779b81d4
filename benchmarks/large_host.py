"""Gives a running tour a crowded server and a long past, by copying the rows of three games that were really played."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

from benchmarks.seeding import FIRST_PLAYER
from bot.game.board.rules import Opponent
from bot.service.core.actor import Actor
from bot.service.core.periods import DAY_S
from bot.service.jobs.backups import plan_backups
from tests.i18n.tour import Tour
from tests.support.games import solve, win_duel
from tests.training.support import record_game

MODEL, MODELS_RIVAL = 1, 2  # The players whose rows are copied.
WHOLE_GAME = ("games", "boards", "ships", "shots", "rating_changes")
WITHOUT_SHOTS = ("games", "boards")


class Size(NamedTuple):
    members: int  # Of the tour's server. Each has standings and ratings, and has solved today's board.
    members_games: int
    # The rest is for each of the tour's two players.
    computer_games: int
    duels: int  # Rated, each lost to another member, whose hunt is a recording in the lobby.
    dailies: int  # On days in a row.


async def fill(tour: Tour, size: Size) -> None:
    service, guild_id = tour.service, tour.server.guild.id
    model, rival = (Actor(number, "Model", 1, guild_id) for number in (MODEL, MODELS_RIVAL))
    computer_game = (await record_game(service, model, Opponent.NORMAL, hits_taken=12, guild_id=guild_id)).id
    duel, daily = (await win_duel(service, model, rival)).id, (await solve(service, model)).id
    member = f"{FIRST_PLAYER} + n % {size.members}"
    with closing(_open(tour)) as connection, connection:
        connection.execute("DELETE FROM jobs")
        connection.execute("UPDATE boards SET called = 0")
        _add_members(connection, size.members, guild_id, service.store.now())
        _copy_game(connection, computer_game, size.members_games, member, tables=WITHOUT_SHOTS)
        for person in (tour.ann, tour.bob):
            player = str(person.actor.id)
            own = {"id": player, "name": f"'{person.name}'", "handle": f"{player} % {1 << 40}"}
            _copy(connection, "players", f"id = {MODEL}", 1, own)
            _copy_game(connection, computer_game, size.computer_games, player)
            _copy_game(connection, duel, size.duels, f"CASE player_id WHEN {MODEL} THEN {member} ELSE {player} END")
            _copy_game(connection, daily, size.dailies, player, every_s=DAY_S)
            _add_daily_standings(connection, player, size.dailies)
        connection.execute(
            "INSERT INTO recordings (game_id, seat, owner_id, digest, rating, by_guest, recorded_at) "
            "SELECT game_id, seat, player_id, player_id, 800 + player_id % 400, 0, ended_at FROM boards "
            f"JOIN games ON id = game_id WHERE opponent = 'duel' AND player_id - {FIRST_PLAYER} < {size.members} "
            f"AND player_id >= {FIRST_PLAYER} AND id != {duel}"
        )
    await plan_backups(service.store)  # As every start does.


def add_entrants(tour: Tour, members: int) -> None:
    """To the newest tournament."""
    with closing(_open(tour)) as connection, connection:
        newest = "id = (SELECT max(id) FROM entrants)"
        _copy(connection, "entrants", newest, members, {"id": "id + 1 + n", "player_id": f"{FIRST_PLAYER} + n"})


def score_entrants(tour: Tour) -> None:
    with closing(_open(tour)) as connection, connection:
        connection.execute(
            "UPDATE entrants SET played = 1, sunk = 1, guesses = 1 + id % 4 "
            "WHERE tournament_id = (SELECT max(id) FROM tournaments)"
        )


def _open(tour: Tour) -> sqlite3.Connection:
    connection = sqlite3.connect(tour.service.store.database.file)
    connection.executescript("PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
    return connection


def _add_members(connection: sqlite3.Connection, members: int, guild_id: int, now: int) -> None:
    member, own = f"{FIRST_PLAYER} + n", f"player_id = {MODEL}"
    _copy(connection, "players", f"id = {MODEL}", members, {"id": member, "name": "'Member ' || n", "handle": "n + 1"})
    results = {"player_id": member, "wins": "1 + n * 7 % 90", "losses": "n * 11 % 70", "best": "30 + n * 13 % 40"}
    _copy(connection, "standings", f"{own} AND opponent IN ('any', 'daily')", members, results)
    _copy(connection, "standard_standings", f"{own} AND opponent = 'any'", members, results)
    for table_id in (0, guild_id):  # The host's, and the server's.
        rating = {"guild_id": str(table_id), "player_id": member, "mu": "800 + n * 17 % 400", "sure": "1"}
        _copy(connection, "ratings", own, members, rating)
        connection.execute(
            "INSERT INTO puzzle_standings (guild_id, season, player_id, points, tries, rated_at) "
            f"SELECT guild_id, season, player_id, round(mu), 50, {now} FROM ratings WHERE guild_id = {table_id}"
        )


def _add_daily_standings(connection: sqlite3.Connection, player: str, days: int) -> None:
    of_today = f"player_id = {MODEL} AND period LIKE '____-__-__'"
    _copy(connection, "standings", of_today, days, {"player_id": player, "period": "date(period, (-n - 1) || ' days')"})


def _copy_game(
    connection: sqlite3.Connection,
    game_id: int,
    copies: int,
    player: str,
    tables: tuple[str, ...] = WHOLE_GAME,
    every_s: int = 600,
) -> None:
    """Into the past. `player` is SQL for who takes each person's seat."""
    (last_id,) = connection.execute(f"SELECT coalesce(max(id), 0) FROM games WHERE id < {1 << 40}").fetchone()
    new_id, age_s = f"{last_id} + 1 + n", f"({DAY_S} + n * {every_s})"
    changes = {"id": new_id, "game_id": new_id, "player_id": f"CASE WHEN player_id IS NOT NULL THEN {player} END"}
    changes |= {"created_at": f"created_at - {age_s}", "ended_at": f"ended_at - {age_s}", "day": "day - 1 - n"}
    for table in tables:
        key = "id" if table == "games" else "game_id"
        _copy(connection, table, f"{key} = {game_id}", copies, changes)


def _copy(connection: sqlite3.Connection, table: str, where: str, copies: int, changes: dict[str, str]) -> None:
    """`changes` holds SQL for some columns, in which `n` counts the copies from 0."""
    columns = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(column, f'"{column}"') for column in columns)
    connection.execute(
        f"WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT {copies}), "
        f"originals AS MATERIALIZED (SELECT * FROM {table} WHERE {where}) "
        f"INSERT INTO {table} SELECT {values} FROM numbers CROSS JOIN originals"
    )
