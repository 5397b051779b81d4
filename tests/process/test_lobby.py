"""Strangers and the real process."""

import pytest

from bot.game.parsing.coordinates import cell_name
from bot.service.lobby.safety import Reason
from bot.service.service import open_service
from tests.lobby.support import EVE, FAY, paired
from tests.loopback.member import Member
from tests.process.support import until
from tests.process.test_tournaments import kill_and, rows
from tests.support.games import STANDARD

pytestmark = pytest.mark.slow


async def hunt(url, player, misses):
    ((game_id, seat),) = rows(url, f"SELECT game_id, seat FROM boards WHERE player_id = {player.id}")
    ships = rows(url, f"SELECT cell, length, vertical FROM ships WHERE game_id = {game_id} AND seat = {1 - seat}")
    hits = [cell + step * (10 if vertical else 1) for cell, length, vertical in ships for step in range(length)]
    for cell in [*[cell for cell in range(100) if cell not in hits][:misses], *hits]:
        reply = await player.slash("fire", target=cell_name(STANDARD, cell))
        if "You have lost" in reply.text:
            break
    return reply


async def test_two_people_in_different_servers_finish_a_rated_duel_in_one_sitting_each(discord, bot, sqlite_url):
    eve, fay = Member(discord, "Eve"), Member(discord, "Fay").elsewhere(guild=str(5 << 22))
    assert "Nobody is waiting" in (await eve.press((await eve.slash("play")).original, "Find an opponent")).text
    await kill_and(bot, sqlite_url, "UPDATE offers SET searching_until = 1, created_at = created_at - 3600")

    await fay.press((await fay.slash("play")).original, "Find an opponent")
    assert "You have sunk their fleet: 27 guesses" in (await hunt(sqlite_url, fay, misses=10)).text
    await kill_and(bot, sqlite_url, "UPDATE jobs SET due_at = 1 WHERE kind = 'notice'")
    await until(lambda: discord.heard_by(eve.id))

    (notice,) = discord.heard_by(eve.id)
    assert (notice["channel_id"], "Fay" in notice["content"]) == (eve.channel, False)
    await eve.press(notice, "Open my board")
    assert "Ratings:" in (await hunt(sqlite_url, eve, misses=30)).text
    await until(lambda: discord.heard_by(fay.id))
    (result,) = discord.heard_by(fay.id)
    assert (result["channel_id"], "you have won" in result["content"]) == (fay.channel, True)
    assert "Rating against strangers: 1" in (await fay.slash("stats")).text


async def test_the_host_lists_reports_and_bans_from_the_command_line(sqlite_url, battleship, clock):
    async with open_service(sqlite_url, clock=clock) as service:
        await service.safety.block(FAY, await paired(service, clock), Reason.CHEATING)
    _, reports = await battleship("lobby", "reports")
    assert all(word in reports for word in (str(EVE.id), "Eve", "cheating"))
    assert (await battleship("lobby", "ban", EVE.id))[0] == 0
    assert len(rows(sqlite_url, "SELECT * FROM bans")) == 1
    assert (await battleship("lobby", "unban", EVE.id))[0] == 0
    assert rows(sqlite_url, "SELECT * FROM bans") == rows(sqlite_url, "SELECT * FROM reports") == []
