"""Strangers and the real process."""

import time

import pytest
from yarl import URL

from bot.game.parsing.coordinates import cell_name
from bot.service.lobby.safety import Reason
from bot.service.service import open_service
from tests.lobby.support import EVE, FAY, paired
from tests.loopback.limits import walk
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.process.support import free_port, until
from tests.process.test_tournaments import kill_and, labels, rows
from tests.support.games import STANDARD
from tests.support.migrated import migrated
from tests.web.support import Client, http_session

pytestmark = pytest.mark.slow


def cells_to_fire(url, game_id, misses):
    ships = rows(url, f"SELECT cell, length, vertical FROM ships WHERE game_id = {game_id} AND seat = 1")
    hits = [cell + step * (10 if vertical else 1) for cell, length, vertical in ships for step in range(length)]
    return [*[cell for cell in range(100) if cell not in hits][:misses], *hits]


async def find(url, player, misses):
    """Returns the first board, and the cells that sink the target."""
    board = await player.press((await player.slash("play")).original, "Find an opponent")
    ((game_id,),) = rows(url, f"SELECT game_id FROM boards WHERE player_id = {player.id}")
    return board, [cell_name(STANDARD, cell) for cell in cells_to_fire(url, game_id, misses)]


async def fire_until_over(player, cells):
    for cell in cells:
        if "Find another" in labels((reply := await player.slash("fire", target=cell)).original):
            break
    return reply


async def hours_later(bot, url):
    """Every job that would have come due in three hours does."""
    times = {"games": "created_at", "boards": "ended_at", "recordings": "recorded_at", "jobs": "due_at"}
    await kill_and(bot, url, *(f"UPDATE {table} SET {at} = {at} - 3 * 3600" for table, at in times.items()))


@pytest.fixture
def address():
    return URL(f"http://127.0.0.1:{free_port()}/")


@pytest.fixture
async def bot(discord, sqlite_url, address):
    settings = {"DATABASE_URL": await migrated(sqlite_url), "WEB_URL": str(address), "WEB_PORT": str(address.port)}
    async with BotProcess(discord, **settings) as process:
        yield process
        assert "Traceback" not in process.log


async def duel_on_the_site(url, address, member):
    """Signs in from Discord, and sinks the fleet without a miss."""
    (link,) = (part["url"] for part in walk((await member.slash("web")).original["components"]) if "url" in part)
    async with http_session() as http:
        page = Client(address, http)
        await page.enter(link)
        await page.post("lobby/search")
        ((game_id,),) = rows(url, f"SELECT game_id FROM boards WHERE player_id = {member.id}")
        game = await page.get(f"games/{game_id}")
        for cell in cells_to_fire(url, game_id, misses=0):
            game = await page.fire(game, cell)
        return game


async def test_four_people_who_come_hours_apart_each_get_a_result_in_one_sitting(discord, bot, sqlite_url, address):
    names = ("Eve", "Fay", "Gus", "Hal")
    eve, fay, gus, hal = people = [
        Member(discord, name).elsewhere(guild=str(number << 22)) for number, name in enumerate(names, 5)
    ]
    board, cells = await find(sqlite_url, eve, misses=3)
    assert "Normal computer" in board.text
    assert "You have won" in (await fire_until_over(eve, cells)).text

    await hours_later(bot, sqlite_url)
    board, cells = await find(sqlite_url, fay, misses=12)
    assert "Recording of" in board.text
    assert "Eve" not in board.text
    await fire_until_over(fay, cells[:10])
    await kill_and(bot, sqlite_url)
    last = await fire_until_over(fay, cells[10:])
    assert "You have lost" in last.text
    assert "Ratings: Fay 9" in last.text

    await hours_later(bot, sqlite_url)
    game = await duel_on_the_site(sqlite_url, address, gus)
    assert "You have won" in str(game["result"])

    await hours_later(bot, sqlite_url)
    board, cells = await find(sqlite_url, hal, misses=40)
    assert "Recording of" in board.text
    assert "Ratings: Hal " in (await fire_until_over(hal, cells)).text

    await hours_later(bot, sqlite_url)
    assert "Your recordings since you last looked" in (await eve.slash("play")).text
    await until(lambda: not rows(sqlite_url, f"SELECT kind FROM jobs WHERE due_at <= {time.time()}"))
    assert rows(sqlite_url, "SELECT status FROM games") == [("finished",)] * 4
    against_a_person = (
        "SELECT player_id FROM recorded_duels JOIN boards USING (game_id) WHERE seat = 0 ORDER BY game_id"
    )
    assert rows(sqlite_url, against_a_person) == [(int(each.id),) for each in (fay, gus, hal)]
    assert [discord.heard_by(each.id) for each in people] == [[]] * 4


async def test_the_host_lists_reports_and_bans_from_the_command_line(sqlite_url, battleship, clock):
    async with open_service(sqlite_url, clock=clock) as service:
        await service.safety.block(FAY, await paired(service, clock), Reason.CHEATING)
    _, reports = await battleship("lobby", "reports")
    assert all(word in reports for word in (str(EVE.id), "Eve", "cheating"))
    assert (await battleship("lobby", "ban", EVE.id))[0] == 0
    assert len(rows(sqlite_url, "SELECT * FROM bans")) == 1
    assert (await battleship("lobby", "unban", EVE.id))[0] == 0
    assert rows(sqlite_url, "SELECT * FROM bans") == rows(sqlite_url, "SELECT * FROM reports") == []
