"""Fills a SQLite file quickly, by cloning one game that was really played."""

import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.traffic import CELLS, cells_on
from bot.game.board.rules import STANDARD, Opponent, Rules
from bot.service.core.actor import Actor
from bot.service.core.periods import Period
from bot.service.service import open_service
from db.jobs.clocks import CLOCK_JOB
from tests.loopback.member import CHANNEL, GUILD
from tests.support.games import run_scheduler_once

FIRST_PLAYER = 1 << 50
SHOTS_IN_A_LIVE_GAME = 20
FIRST_FORMAT = Path(__file__).parent.parent / "tests" / "storage" / "released" / "0001.sql"

_GAME_TABLES = ("games", "boards", "ships", "shots")
_NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {})"
_TEMPLATES = [Actor(number, "Template", int(CHANNEL), int(GUILD)) for number in (1, 2)]


async def seed_live_games(
    file: Path,
    games: int,
    rules: Rules = STANDARD,
    shots: int = SHOTS_IN_A_LIVE_GAME,
    opponent: Opponent = Opponent.NORMAL,
) -> None:
    """One for each of `games` players, with the first `shots` of `cells_on(rules)` fired."""
    await _play(file, rules, opponent, shots)
    with closing(_open(file)) as connection, connection:
        _clone(connection, games, players=games, owner="n")


async def seed_past_games(file: Path, games: int, players: int, rules: Rules = STANDARD, shots: int = 50) -> None:
    """Resigned after `shots`. The ids count from 1, and go to the players in turn."""
    await _play(file, rules, Opponent.EASY, shots, finish=True)
    with closing(_open(file)) as connection, connection:
        _clone(connection, games, players, owner=f"n % {players}")


async def seed_finished_games(file: Path, games: int, players: int) -> None:
    """The worst case for a leaderboard: all in one server and this week. The first player has 1% of them.

    The file is in the first released format, so it has to be migrated.
    """
    played = file.with_suffix(".template")
    now = await _play(played, STANDARD, Opponent.NORMAL, len(CELLS))
    with closing(_open(file)) as connection, connection:
        _in_first_format(connection, played)
        _clone(connection, games, players, owner=f"CASE WHEN n % 100 = 0 THEN 0 ELSE n % {players} END")
        # Totals with a made-up spread of results, in every row that these games would have touched.
        connection.execute(
            "CREATE TEMP TABLE totals AS SELECT player_id, count(*) AS games, abs(random()) % (count(*) + 1) AS wins, "
            "30 + abs(random()) % 40 AS best FROM boards WHERE player_id IS NOT NULL GROUP BY player_id"
        )
        scopes = [(0, 0, "all"), (GUILD, 0, "all"), *((GUILD, 1, period.key(now)) for period in Period)]
        connection.executemany(
            "INSERT OR REPLACE INTO standings SELECT ?, ?, ?, ?, player_id, wins, games - wins, 55 * games, "
            f"15 * games, 50 * wins + best, 0, {now} - player_id % 1000, best, {now} FROM totals",
            [(*scope, opponent) for scope in scopes for opponent in ("any", "normal", "daily")],
        )
        connection.execute(f"INSERT INTO ratings SELECT {GUILD}, 1, player_id, best / 2.0, 4, games, {now} FROM totals")


async def seed_live_duels(file: Path, duels: int, turn_s: int, outage_s: int) -> int:
    """As a bot left them that was killed `outage_s` ago, with between a tenth of the turn and all of it left.

    Duel n is in channel `CHANNEL + n`. Its first seat is player n, and its second player `duels + n`.
    Returns the seat whose turn it is.
    """
    killed_at = time.time() - outage_s
    async with open_service(f"sqlite:///{file}", Random(1), lambda: killed_at) as service:
        game_id = (await service.duels.challenge(_TEMPLATES[0], STANDARD, turn_s, None)).view.id
        await service.duels.accept(_TEMPLATES[1], game_id)
        for actor in _TEMPLATES:
            view = (await service.duels.ready(actor, game_id)).view
        for shot in range(2 * SHOTS_IN_A_LIVE_GAME):
            view = (await service.games.fire(_TEMPLATES[view.turn], CELLS[shot // 2])).view
        await service.boards.note_board(view, _TEMPLATES[0].channel, 1)
        await run_scheduler_once(service)  # It records when the bot was last up.
    used_s, channel = f"n % {turn_s * 9 // 10}", f"{CHANNEL} + n"
    changes = {"deadline": f"deadline - {used_s}", "due_at": f"due_at - {used_s}", "key": "n + 1"}
    changes |= {"channel_id": channel, "message_id": "n + 1"}
    with closing(_open(file)) as connection, connection:
        connection.execute("DELETE FROM jobs WHERE kind != ?", [CLOCK_JOB])
        _add_players(connection, 2 * duels)
        player = f"{FIRST_PLAYER} + (player_id - 1) * {duels} + n"
        _repeat(connection, (*_GAME_TABLES, "posts", "jobs"), duels, changes | {"player_id": player})
    return view.turn


async def _play(file: Path, rules: Rules, opponent: Opponent, shots: int, *, finish: bool = False) -> int:
    async with open_service(f"sqlite:///{file}", Random(1)) as service:
        view = (await service.games.start(_TEMPLATES[0], rules, opponent)).view
        cells = cells_on(rules)[:shots]
        while cells and not view.status.is_over:
            volley, cells = cells[: view.volley_size], cells[view.volley_size :]
            view = (await service.games.fire(_TEMPLATES[0], " ".join(volley))).view
        if finish and not view.status.is_over:
            await service.games.resign(_TEMPLATES[0])
        return service.store.now()


def _open(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(file)
    connection.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
    return connection


def _in_first_format(connection: sqlite3.Connection, played: Path) -> None:
    connection.executescript(FIRST_FORMAT.read_text(encoding="utf-8"))
    connection.execute("ATTACH ? AS played", [str(played)])
    for table in set(_tables(connection)) - {"alembic_version"}:
        connection.execute(f"DELETE FROM main.{table}")
    for table in _GAME_TABLES:
        columns = ", ".join(f'"{column}"' for column in _columns(connection, table))
        connection.execute(f"INSERT INTO main.{table} SELECT {columns} FROM played.{table}")


def _clone(connection: sqlite3.Connection, games: int, players: int, owner: str) -> None:
    _add_players(connection, players)
    _repeat(connection, _GAME_TABLES, games, {"player_id": f"CASE seat WHEN 0 THEN {FIRST_PLAYER} + {owner} END"})


def _add_players(connection: sqlite3.Connection, players: int) -> None:
    numbers = _NUMBERS.format(players)
    connection.execute(f"INSERT INTO players (id, name) {numbers} SELECT {FIRST_PLAYER} + n, 'player' FROM numbers")


def _repeat(connection: sqlite3.Connection, tables: tuple[str, ...], games: int, changes: Mapping[str, str]) -> None:
    """Replaces the one game with `games` of them. `changes` holds SQL for some columns, in which `n` counts from 0."""
    replaced = {"id": "n + 1", "game_id": "n + 1", **changes}
    for table in tables:
        connection.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
    for table in _tables(connection):
        if table in tables or "game_id" in _columns(connection, table):
            connection.execute(f"DELETE FROM {table}")
    for table in tables:
        values = ", ".join(replaced.get(column, f'"{column}"') for column in _columns(connection, table))
        connection.execute(
            f"INSERT INTO {table} {_NUMBERS.format(games)} SELECT {values} FROM numbers CROSS JOIN one_{table}"
        )


def _tables(connection: sqlite3.Connection) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'")]


def _columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [column[1] for column in connection.execute(f"PRAGMA main.table_info({table})")]
