import pytest

from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.process.whole_game import play_everything


@pytest.mark.installed
@pytest.mark.slow
async def test_a_game_a_daily_a_review_and_a_replay_from_an_empty_folder(discord):
    async with BotProcess(discord) as bot:
        await play_everything(Member(discord, "Ann"))
        assert "Traceback" not in bot.log
        assert "worker process was lost" not in bot.log
