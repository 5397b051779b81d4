"""Whole tournaments against the real process. Time moves on while it is dead."""

import asyncio
import json
import signal
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from tests.loopback.limits import walk
from tests.loopback.member import Member
from tests.loopback.server import visible_text
from tests.process.support import open_sqlite, until

pytestmark = pytest.mark.slow

TINY = {"rows": 2, "cols": 2, "fleet": "1"}
START_NOW = "UPDATE tournaments SET starts_at = strftime('%s')"
CELLS = ("A1", "A2", "B1", "B2")


def rows(url, query):
    with open_sqlite(url) as connection:
        return connection.execute(query).fetchall()


def labels(message):
    return [part.get("label") for part in walk(message["components"]) if not part.get("disabled")]


async def kill_and(bot, url, *statements):
    """A job that was running is retried at once, rather than after its back-off."""
    await bot.stop(signal.SIGKILL)
    for statement in (*statements, "UPDATE jobs SET due_at = 1 WHERE attempts > 0"):
        rows(url, statement)
    with suppress(RuntimeError):  # A test may kill it again before it is seen to have started.
        await bot.start()


def kill_on(discord, bot, words):
    """Between Discord's taking a message and the bot's learning of that."""

    async def kill(message):
        if words in message["content"]:
            discord.on_message = None
            await bot.stop(signal.SIGKILL)

    discord.on_message = kill


async def revive(bot, url):
    await until(lambda: bot.process.returncode is not None)
    await kill_and(bot, url)


def saying(discord, channel, words):
    return [message for message in discord.standing(channel) if words in message["content"]]


def ship_of(url, game_id, seat):
    return CELLS[rows(url, f"SELECT cell FROM ships WHERE game_id = {game_id} AND seat = {seat}")[0][0]]


async def pairings(discord, url, players, how_many):
    """Once the round's boards are up: each game's id, its board, and its players by seat."""
    query = (
        "SELECT id, max(message_id) FROM games JOIN posts ON game_id = id WHERE ending IS NULL AND is_board GROUP BY id"
    )
    await until(lambda: len(rows(url, query)) == how_many)
    by_id, found = {player.id: player for player in players}, []
    for game_id, message_id in rows(url, query):
        board = discord.messages[str(message_id)]
        seats = rows(url, f"SELECT player_id FROM boards WHERE game_id = {game_id} ORDER BY seat")
        found.append((game_id, board, [replace(by_id[str(each)], channel=board["channel_id"]) for (each,) in seats]))
    return found


async def play_out(url, game_id, board, seated):
    """Whoever starts, which is the better seed, sinks the only ship."""
    await asyncio.gather(*(player.press(board, "Ready") for player in seated))
    ((first,),) = rows(url, f"SELECT first_seat FROM games WHERE id = {game_id}")
    assert "You have won!" in (await seated[first].slash("fire", target=ship_of(url, game_id, 1 - first))).text


@pytest.mark.parametrize("threads", [True, False])
async def test_sixteen_players_reach_a_champion_through_kills_and_no_shows(discord, bot, sqlite_url, threads):
    url, admin, discord.threads_forbidden = sqlite_url, Member(discord, "Admin", admin=True), not threads
    players = [Member(discord, f"Player {seed}") for seed in range(1, 17)]
    await admin.slash("tournament create", name="Cup", format="knockout", start="1h", **TINY)
    (message,) = discord.standing(admin.channel)
    for player in players:
        await player.press(message, "Join")

    kill_on(discord, bot, "Round of 16")
    await kill_and(bot, url, START_NOW, "UPDATE jobs SET due_at = 1 WHERE kind = 'tournament'")
    await revive(bot, url)
    games = await pairings(discord, url, players, 8)
    await until(lambda: all(discord.heard_by(player.id) for player in players))
    assert [len(discord.heard_by(player.id)) for player in players] == [1] * 16
    assert len({board["channel_id"] for _, board, _ in games}) == (8 if threads else 1)

    # Seed 1 stays away, both of seeds 8 and 9 do, and seed 4 asks to be forgotten.
    await games[0][2][1].press(games[0][1], "Ready")
    await players[3].click((await players[3].slash("forget-me")).original, "Delete")
    await asyncio.gather(*(play_out(url, *game) for game in games[3:]))
    out_of_time = f"UPDATE games SET deadline = 1, due_at = 1 WHERE id IN ({games[0][0]}, {games[1][0]})"
    await kill_and(bot, url, out_of_time, "UPDATE jobs SET due_at = 1 WHERE kind = 'clock'")
    await until(lambda: len(rows(url, "SELECT 1 FROM games")) == 12)

    for left in (4, 2):
        await asyncio.gather(*(play_out(url, *game) for game in await pairings(discord, url, players, left)))
        await kill_and(bot, url)
    (final,) = await pairings(discord, url, players, 1)
    kill_on(discord, bot, "Champion: <@")
    await play_out(url, *final)
    await revive(bot, url)
    await until(lambda: not rows(url, "SELECT 1 FROM jobs WHERE kind LIKE 'tournament%' OR key LIKE 'tournament:%'"))

    bracket = json.loads(rows(url, "SELECT bracket FROM tournaments")[0][0])
    assert [series["winner"] for series in bracket["series"]] == [2, 5, 2, 8, 5, 2, 3, 16, 8, 13, 5, 2, 7, 3, 6]
    assert len(rows(url, "SELECT 1 FROM games")) == 15
    assert len(discord.threads) == (15 if threads else 0)
    assert "Champion: **Player 2**" in message["content"]
    (announcement,) = saying(discord, admin.channel, "Champion: <@")
    assert announcement in discord.heard_by(players[1].id)
    assert "1 tournament title: Cup" in (await players[1].slash("stats")).text


async def race_a_board(url, player, pressed, label, misses):
    board = (await player.press(pressed, label)).messages[-1]
    ((game_id,),) = rows(url, f"SELECT game_id FROM entrants WHERE player_id = {player.id}")
    ship = ship_of(url, game_id, 1)
    for cell in [*[cell for cell in CELLS if cell != ship][:misses], ship]:
        await player.press(board, cell)
    return board


async def in_waves(work, players):
    return [
        done for at in range(0, len(players), 10) for done in await asyncio.gather(*map(work, players[at : at + 10]))
    ]


async def test_two_hundred_players_race_to_a_champion_through_kills_and_no_shows(discord, bot, sqlite_url):
    url, admin, discord.threads_forbidden = sqlite_url, Member(discord, "Admin", admin=True), True
    players = [Member(discord, f"Player {number}") for number in range(200)]
    await admin.slash("tournament create", name="Dash", format="race", boards=2, start="1h", **TINY)
    (message,) = discord.standing(admin.channel)
    await in_waves(lambda player: player.press(message, "Join"), players)

    kill_on(discord, bot, "has begun")
    await kill_and(bot, url, START_NOW, "UPDATE jobs SET due_at = 1 WHERE kind = 'tournament'")
    await revive(bot, url)
    await until(lambda: "Play" in labels(message))
    best, racers, dawdlers = players[123], players[:170], players[170:185]  # The rest never come.

    async def race(label, messages, player):
        return await race_a_board(url, player, messages.get(player.id, message), label, misses=player is not best)

    ends = await in_waves(partial(race, "Play", {}), racers)
    unfinished = await in_waves(lambda player: player.press(message, "Play"), dawdlers)
    await kill_and(bot, url)
    last_screens = {player.id: end for player, end in zip(racers, ends, strict=True)}
    await in_waves(partial(race, "Next board", last_screens), racers)
    assert "Your place: 1 of 200" in visible_text(last_screens[best.id])

    kill_on(discord, bot, "Champion: <@")
    await kill_and(
        bot, url, "UPDATE tournaments SET ends_at = 1", "UPDATE jobs SET due_at = 1 WHERE kind = 'tournament'"
    )
    await revive(bot, url)
    await until(lambda: not rows(url, "SELECT 1 FROM jobs WHERE kind LIKE 'tournament%' OR key LIKE 'tournament:%'"))
    assert "Champion: **Player 123**" in message["content"]
    calls = 4  # To the start, sixty entrants at a time.
    assert len(discord.standing(admin.channel)) == 3 + calls
    assert len(discord.heard_by(best.id)) == 2
    scores = rows(url, "SELECT guesses + (2 - sunk) * 4 AS total, count(*) FROM entrants GROUP BY 1 ORDER BY 1")
    assert scores == [(2, 1), (4, 169), (8, 30)]
    assert "is over" in (await dawdlers[0].press(unfinished[0].messages[-1], "A1")).text


async def test_where_the_bot_cannot_post_no_tournament_is_made(discord, bot, sqlite_url):
    discord.channels_forbidden = True
    refusal = await Member(discord, admin=True).slash("tournament create", name="Cup", format="knockout")
    assert "cannot post in this channel" in refusal.text
    assert rows(sqlite_url, "SELECT 1 FROM tournaments") == []
