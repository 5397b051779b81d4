import asyncio
import signal
import time
from contextlib import suppress
from functools import partial

import pytest

from tests.loopback.member import Member
from tests.loopback.server import visible_text
from tests.process.support import crash, open_sqlite, shots_in, until, write_locked
from tests.support.games import grids

pytestmark = pytest.mark.slow


async def test_a_duel_survives_a_kill_in_each_phase_with_no_right_to_post(discord, bot):
    discord.channels_forbidden = True
    ann, bob = Member(discord, "Ann"), Member(discord, "Bob")
    board = (await ann.slash("duel", opponent=bob, rows=3, cols=3, fleet="2")).original
    await crash(bot)
    await bob.click(board, "Accept")
    for player in (ann, bob):
        await player.slash("place", layout="A1h")
    await crash(bot)
    await asyncio.gather(ann.click(board, "Ready"), bob.click(board, "Ready"))
    board = (await ann.click((await ann.slash("board")).original, "Post the board")).original
    first, second = (ann, bob) if "Ann starts" in visible_text(board) else (bob, ann)
    await crash(bot)
    keys = dict(board)
    await asyncio.gather(first.click(keys, "A1"), first.click(keys, "A1"))
    assert sum(map(shots_in, grids(visible_text(board)))) == 1
    await second.slash("fire", target="c3")
    end = await first.slash("fire", target="a2")
    assert end.ephemeral is False
    assert "You have won!" in end.text
    await crash(bot)
    assert "challenges" in (await second.click(end.original, "Rematch")).text


async def test_the_running_bot_keeps_the_clock(discord, bot, sqlite_url):
    board = (await Member(discord).slash("duel")).original
    await until(lambda: count(sqlite_url, "posts") == 1)
    await bot.stop()
    with open_sqlite(sqlite_url) as connection:  # Time has run out while the bot was up.
        connection.execute("UPDATE games SET deadline = 1, due_at = 1")
        connection.execute("UPDATE jobs SET due_at = 1")
    await bot.start()
    await until(lambda: "expired" in board["content"])
    assert [button["label"] for button in board["components"][0]["components"]] == ["Daily board", "More to play"]


def count(url, rows):
    with open_sqlite(url) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def crash_until_the_notice_is_due(bot, url):
    await bot.stop(signal.SIGKILL)
    with open_sqlite(url) as connection:
        connection.execute("UPDATE jobs SET due_at = 1, payload = json_set(payload, '$.at', 1e9) WHERE kind = 'notice'")
    await bot.start()


async def begin(ann, bob, **options):
    board = (await ann.slash("duel", opponent=bob, **options)).original
    await bob.click(board, "Accept")
    for player in (ann, bob):
        await player.click(board, "Ready")
    return (board, ann, bob) if "Ann starts" in visible_text(board) else (board, bob, ann)


def turns(discord, player):
    return [message for message in discord.heard_by(player.id) if "it is your turn" in message["content"]]


async def test_a_tapped_duel_notifies_each_player_once_across_a_kill_with_no_right_to_post(discord, bot, sqlite_url):
    discord.channels_forbidden = True
    board, first, second = await begin(Member(discord, "Ann"), Member(discord, "Bob"), clock="1d")
    # A kill between sending the opening notice and recording it would leave that one standing.
    await until(lambda: count(sqlite_url, f"jobs WHERE kind = 'notice' AND due_at < {time.time() + 15}") == 0)
    for shooter, awaited in ((first, second), (second, first)):
        await shooter.tap(board, "A1")
        await crash_until_the_notice_is_due(bot, sqlite_url)
        await until(partial(turns, discord, awaited))
        await until(lambda: count(sqlite_url, "jobs WHERE kind IN ('notice', 'board')") == 0)
    assert [len(turns(discord, player)) for player in (first, second)] == [1, 1]
    assert discord.standing(first.channel) == [board, *turns(discord, first)]


async def test_a_kill_between_sending_a_notice_and_recording_it_does_not_double_it(discord, bot, sqlite_url):
    async def kill(message):
        if "it is your turn" in message["content"]:
            discord.on_message = None
            await bot.stop(signal.SIGKILL)

    board, first, second = await begin(Member(discord, "Ann"), Member(discord, "Bob"), clock="1d")
    await first.tap(board, "A1")
    await until(lambda: discord.standing(first.channel) == [board])
    discord.on_message = kill
    with suppress(RuntimeError):  # It may be killed before it is seen to have started.
        await crash_until_the_notice_is_due(bot, sqlite_url)
    await until(lambda: bot.process.returncode is not None)
    await crash_until_the_notice_is_due(bot, sqlite_url)
    await until(lambda: count(sqlite_url, "jobs WHERE kind = 'notice'") == 0)
    assert len(turns(discord, second)) == 1


async def test_a_real_channel_stays_tidy_and_everybody_hears(discord, bot, sqlite_url):
    """Several behaviours share one start of the process."""
    ann, bob = Member(discord, "Ann"), Member(discord, "Bob")
    _, *players = await begin(ann, bob)
    for shot in range(20):  # With no pause, so that each reply overtakes the tidying after the last.
        await players[shot % 2].slash("fire", target=f"{shot // 2 + 1},1")
    await until(lambda: len(discord.standing(ann.channel)) == 1)

    with write_locked(sqlite_url):  # Long enough for the reply to be deferred.
        slow = await discord.deliver(players[0].command("fire", target="1,2"))
        await until(lambda: slow.acknowledged_s)
    await until(lambda: "A2" in discord.heard_by(players[1].id)[-1]["content"])

    discord.open_dms.add(ann.id)
    await ann.slash("settings", notices="dm")
    await bob.press((await bob.slash("exit")).original, "Yes, resign")
    await until(lambda: discord.standing(ann.id))
    assert "Bob resigned" in discord.standing(ann.id)[0]["content"]


async def test_where_replies_are_forced_private_the_player_is_told_why(discord, bot):
    guest = Member(discord, user_install=True, external_apps=False)
    challenge = (await guest.slash("duel")).original
    await until(lambda: "withdrew" in challenge["content"])
    assert challenge["components"] == []
    assert "Use External Apps" in challenge["content"]
    assert "no live games" in (await guest.slash("games")).text
    started = await guest.slash("start", public=True)
    await until(lambda: "Only you can see that" in started.text)
    before = len(discord.messages)
    await guest.tap(started.original, "C7")
    assert len(discord.messages) == before
    assert "row 3, column 7" in started.original["content"]
