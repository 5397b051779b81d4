import asyncio

from tests.loopback import Member, visible_text
from tests.process.support import crash, open_sqlite, shots_in, until
from tests.support import grids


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
    await first.click(board, "A 1")
    await crash(bot)
    columns = dict(board)
    await asyncio.gather(first.click(columns, "1"), first.click(columns, "1"))
    assert sum(map(shots_in, grids(visible_text(board)))) == 1
    await second.slash("fire", target="c3")
    end = await first.slash("fire", target="a2")
    assert (end.ephemeral, f"{first.name}: **You have won!**" in end.text) == (False, True)
    await crash(bot)
    assert "challenges" in (await second.click(end.original, "Rematch")).text


async def test_the_running_bot_keeps_the_clock(discord, bot, sqlite_url):
    board = (await Member(discord).slash("duel")).original

    def expired():
        with open_sqlite(sqlite_url) as connection:  # Over and over, since a first tick gives lost time back.
            connection.execute("UPDATE games SET deadline = 1, due_at = 1 WHERE status = 'challenge'")
        return "expired" in board["content"]

    await until(expired)
    assert board["components"] == []
