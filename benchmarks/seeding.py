"""Fills a SQLite file quickly, by cloning one game that was really played."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.traffic import CELLS
from bot.game.rules import STANDARD, Opponent
from bot.service.actor import Actor
from bot.service.periods import Period
from bot.service.service import open_service
from tests.loopback.member import CHANNEL, GUILD

FIRST_PLAYER = 1 << 50
SHOTS_IN_A_LIVE_GAME = 20


async def seed_live_games(file: Path, games: int) -> None:
    """One for each of `games` players, with the first SHOTS_IN_A_LIVE_GAME of CELLS fired."""
    await _play(file, SHOTS_IN_A_LIVE_GAME)
    with closing(_open(file)) as connection, connection:
        _clone(connection, games, players=games, owner="n")


async def seed_finished_games(file: Path, games: int, players: int) -> None:
    """The worst case for a leaderboard: all in one server and this week. The first player has 1% of them."""
    now = await _play(file, len(CELLS))
    with closing(_open(file)) as connection, connection:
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


async def _play(file: Path, shots: int) -> int:
    async with open_service(f"sqlite:///{file}", Random(1)) as service:
        actor = Actor(1, "Template", int(CHANNEL), int(GUILD))
        await service.games.start(actor, STANDARD, Opponent.NORMAL)
        for cell in CELLS[:shots]:
            if (await service.games.fire(actor, cell)).view.status.is_over:
                break
        return service.store.now()


def _open(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(file)
    connection.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
    return connection


def _clone(connection: sqlite3.Connection, games: int, players: int, owner: str) -> None:
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {})"
    connection.execute(
        f"INSERT INTO players {numbers.format(players)} SELECT {FIRST_PLAYER} + n, 'player', 'text' FROM numbers"
    )
    replaced = {"id": "n + 1", "game_id": "n + 1", "player_id": f"CASE seat WHEN 0 THEN {FIRST_PLAYER} + {owner} END"}
    for table in ("games", "boards", "ships", "shots"):
        connection.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
        connection.execute(f"DELETE FROM {table}")
        columns = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(replaced.get(column, f'"{column}"') for column in columns)
        connection.execute(
            f"INSERT INTO {table} {numbers.format(games)} SELECT {values} FROM numbers CROSS JOIN one_{table}"
        )
