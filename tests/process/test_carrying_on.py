"""A release was stopped in the middle of everything, and this one takes over its database.

Nothing here imports the bot: it is reached as its users reach it.
"""

import time
from pathlib import Path

import aiohttp
import pytest

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import BOT, visible_text
from tests.process.support import free_port, open_sqlite, shots_in, until
from tests.support.games import grids

pytestmark = pytest.mark.slow

DUMP = Path(__file__).parents[1] / "storage" / "released" / "0007-running.sql"
DUMPED_AT = 1_798_618_580
OUTAGE_S = 3600  # Every reply token has expired by then. The stand-in Discord would know none of them.
TIMES = {
    "games": ("created_at", "deadline", "due_at"),
    "boards": ("ended_at",),
    "tournaments": ("starts_at", "ends_at"),
    "jobs": ("due_at",),
    "reply_tokens": ("expires_at",),
    "web_keys": ("expires_at",),
}

ANN, BOB, CAT, DAN = (str(700000000000000001 + n) for n in range(4))
NAMES = {ANN: "Ann", BOB: "Bob", CAT: "Cat", DAN: "Dan"}
DUEL_CHANNEL, CUP_CHANNEL, RACE_CHANNEL, DAILY_CHANNEL, COMPUTER_CHANNEL = (
    str(810000000000000001 + n) for n in range(5)
)
DUEL_BOARD, FINAL_THREAD = "1587746095117631596", "1587746095482536054"
RATED_DUEL, DUEL, FINAL = 1885988262864167316, 1885988263418309193, 1885988263624670095
RACE_BOARD, DAILY, COMPUTER_GAME = 1885988270918537070, 1885988271298665420, 1885988271326290508
ANNS_COOKIE = "OU-HGj2NdNv_0Fiygzmu9FYCKp71KCGQ_jl-qHFBzeQ"


def restore(url):
    """As if the release had stopped an hour ago. The daily keeps its day: an unfinished one can be played later."""
    shift = int(time.time()) - OUTAGE_S - DUMPED_AT
    with open_sqlite(url) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
        for table, columns in TIMES.items():
            for column in columns:
                connection.execute(f"UPDATE {table} SET {column} = {column} + ?", (shift,))
        connection.execute("UPDATE installation SET value = value + ? WHERE name LIKE 'last tick%'", (shift,))


def rows(url, query):
    with open_sqlite(url) as connection:
        return connection.execute(query).fetchall()


def put_messages_back(discord, url):
    """Discord would still have the public boards and the tournaments' messages. They are blank until edited."""
    query = "SELECT message_id, channel_id FROM posts UNION SELECT message_id, channel_id FROM tournaments"
    for message_id, channel_id in rows(url, query):
        discord.messages[str(message_id)] = {
            "id": str(message_id), "channel_id": str(channel_id), "author": BOT, "type": 0, "flags": 0, "content": "",
            "embeds": [], "components": [], "attachments": [], "mentions": [], "mention_roles": [],
        }  # fmt: skip


class Upgraded:
    def __init__(self, discord, url, http):
        self.discord, self.url, self.http = discord, url, http

    def member(self, player_id, channel):
        return Member(self.discord, NAMES[player_id], channel=channel, id=player_id)

    def rows(self, query):
        return rows(self.url, query)

    def winner_of(self, game_id):
        seats = "games JOIN boards ON game_id = id AND seat = winner"
        return [str(player_id) for (player_id,) in self.rows(f"SELECT player_id FROM {seats} WHERE id = {game_id}")]

    async def get(self, path):
        async with self.http.get(path) as response:
            assert response.status == 200
            return await response.json()

    async def listed(self):
        """The live games on Ann's home page, and the finished ones in her profile."""
        live = (await self.get("/api/home"))["inbox"]["games"]
        finished = (await self.get("/api/profiles/me/games"))["games"]
        return [{int(game["id"]) for game in live}, {int(game["path"].split("/")[1]) for game in finished}]


@pytest.fixture
async def upgraded(discord, sqlite_url):
    restore(sqlite_url)
    put_messages_back(discord, sqlite_url)
    port = free_port()
    address, cookie = f"http://127.0.0.1:{port}", f"battleship-{port}={ANNS_COOKIE}"
    async with (
        BotProcess(discord, DATABASE_URL=sqlite_url, WEB_URL=address, WEB_PORT=str(port)) as bot,
        aiohttp.ClientSession(address, headers={"Cookie": cookie}) as http,
    ):
        yield Upgraded(discord, sqlite_url, http)
        assert "Traceback" not in bot.log


def shots_shown(reply):
    return [shots_in(grid) for grid in grids(reply.text)]


async def fire(player, *targets):
    return [await player.slash("fire", target=target) for target in targets][-1]


async def finish_the_duel(upgraded):
    """Both ships lie on A1 and A2, both players have hit A1, and it is Bob's turn."""
    ann, bob = (upgraded.member(player_id, DUEL_CHANNEL) for player_id in (ANN, BOB))
    board = upgraded.discord.messages[DUEL_BOARD]
    reply = await fire(bob, "C3")
    assert reply.ephemeral is False
    assert sorted(shots_shown(reply)) == [1, 2]
    await until(lambda: board.get("deleted"))  # The new board replaces the one that the release posted.
    await ann.press(reply.original, "A2")
    assert upgraded.winner_of(DUEL) == [ANN]


async def crown_the_knockouts_champion(upgraded):
    """The final stands as the duel did, with Cat to fire."""
    discord = upgraded.discord
    cat, dan = (upgraded.member(player_id, FINAL_THREAD) for player_id in (CAT, DAN))
    assert sorted(shots_shown(await fire(cat, "C3"))) == [1, 2]
    await fire(dan, "A2")
    assert upgraded.winner_of(FINAL) == [DAN]
    await until(lambda: any(message["channel_id"] == CUP_CHANNEL for message in discord.heard_by(DAN)))
    await until(lambda: "Dan" in visible_text(discord.standing(CUP_CHANNEL)[0]))
    champions = upgraded.rows("SELECT name, player_id FROM tournaments JOIN entrants ON entrants.id = champion_id")
    assert champions == [("Cup", int(DAN))]


async def finish_the_race_board(upgraded):
    """Ann has hit B1."""
    ann = upgraded.member(ANN, RACE_CHANNEL)
    board = await ann.slash("board")
    assert shots_shown(board) == [1]
    await ann.press(board.original, "C1")
    assert upgraded.winner_of(RACE_BOARD) == [ANN]
    score = f"SELECT played, sunk, guesses FROM entrants WHERE player_id = {ANN}"
    await until(lambda: upgraded.rows(score) == [(1, 1, 2)])


async def solve_the_daily(upgraded):
    """Ann has missed twice, and hit B3 and B4. Bob solved it before the upgrade."""
    ann, bob = (upgraded.member(player_id, DAILY_CHANNEL) for player_id in (ANN, BOB))
    assert shots_shown(await ann.slash("daily")) == [4]
    afloat = ("B5", "B6", "B7", "A2", "B2", "C2", "D2", "E7", "F7", "G7", "E2", "F2", "G2", "C7", "C8")
    assert shots_shown(await fire(ann, "J10", *afloat)) == [20]
    assert upgraded.winner_of(DAILY) == [ANN]
    assert len((await bob.autocomplete("review", game="")).choices) == 3  # His daily and both duels.


async def beat_the_computer(upgraded):
    """Ann has hit A3 and the computer has missed, so it cannot sink her ship of three first."""
    ann = upgraded.member(ANN, COMPUTER_CHANNEL)
    assert shots_shown(await fire(ann, "B3")) == [2, 2]
    await fire(ann, "C3")
    assert upgraded.winner_of(COMPUTER_GAME) == [ANN]


async def solve_the_open_puzzle(upgraded):
    record = f"SELECT tries, solved, streak FROM solvers WHERE player_id = {ANN}"
    assert upgraded.rows(record) == [(1, 1, 1)]
    await upgraded.member(ANN, DUEL_CHANNEL).slash("puzzle", answer="E8")
    assert upgraded.rows(record) == [(2, 2, 2)]


async def test_every_game_tournament_and_session_carries_on(upgraded):
    anns_games = {DUEL, RACE_BOARD, DAILY, COMPUTER_GAME}
    assert (await upgraded.get("/api/session"))["player"]["name"] == "Ann"
    assert await upgraded.listed() == [anns_games - {RACE_BOARD}, {RATED_DUEL}]
    (race,) = (await upgraded.get("/api/home"))["inbox"]["boards"]  # One entry stands for all of a race's boards.
    assert "Dash" in str(race)
    stats = await upgraded.member(ANN, DUEL_CHANNEL).slash("stats")
    assert "Rating: 1022?, rank 1" in stats.text  # Her one rated duel, replayed under the present formula.

    await finish_the_duel(upgraded)
    await crown_the_knockouts_champion(upgraded)
    await finish_the_race_board(upgraded)
    await solve_the_daily(upgraded)
    await beat_the_computer(upgraded)
    await solve_the_open_puzzle(upgraded)

    assert await upgraded.listed() == [set(), {*anns_games, RATED_DUEL}]
