import signal
import time
from contextlib import suppress

import pytest

from bot.service.core.periods import DAY_S
from bot.service.service import open_service
from tests.loopback.member import CHANNEL, GUILD, Member
from tests.loopback.process import BotProcess
from tests.process.support import open_sqlite, until
from tests.support.games import ANN, solve


@pytest.mark.slow
@pytest.mark.parametrize("down_for_s", [0, 3600], ids=["within the nonce", "past the nonce"])
async def test_a_kill_between_posting_the_recap_and_recording_it_does_not_double_it(discord, sqlite_url, down_for_s):
    async with open_service(sqlite_url, clock=lambda: time.time() - DAY_S) as yesterday:
        await yesterday.admin.set_up(int(GUILD), {"channel_id": int(CHANNEL)})
        await solve(yesterday, ANN._replace(guild_id=int(GUILD)), misses=9)

    async def kill(_message):
        discord.on_message = None
        await bot.stop(signal.SIGKILL)

    def is_settled():
        with open_sqlite(sqlite_url) as connection:
            return connection.execute("SELECT settled FROM recaps").fetchone() == (1,)

    async with BotProcess(discord, DATABASE_URL=sqlite_url + "-unused") as bot:
        await bot.stop()
        bot.env["DATABASE_URL"], discord.on_message = sqlite_url, kill
        with suppress(RuntimeError):  # It may be killed before it is seen to have started.
            await bot.start()
        await until(lambda: bot.process.returncode is not None)
        assert not is_settled()
        with open_sqlite(sqlite_url) as connection:
            connection.execute("UPDATE jobs SET due_at = 1 WHERE kind = 'recap'")
            connection.execute("UPDATE recaps SET begun_at = begun_at - ?", (down_for_s,))
        if down_for_s:
            discord._by_nonce.clear()
        await bot.start()
        await until(is_settled)
        (recap,) = discord.standing(CHANNEL)
        assert "👑 **26 guesses**: Ann" in recap["content"]
        assert discord.notified == []
        assert (await Member(discord).click(recap, "Play today's")).ephemeral
        assert "Traceback" not in bot.log
