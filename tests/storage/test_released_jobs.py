"""Jobs that were pending at the upgrade still run."""

from bot.chat.client.client import BattleshipClient
from bot.chat.live import jobs as board_jobs
from bot.service.live.public_boards import BOARD_JOB
from db.core.records import WaysIn
from db.jobs.queue import earliest_jobs
from tests.storage.test_released_data import lobby_and_leagues  # noqa: F401

PARTY, TOURNAMENT = 1859573310816695215, 1859366839911446195  # Of 0013.sql.


async def test_the_messages_of_a_party_and_a_tournament_are_still_redrawn(lobby_and_leagues, monkeypatch):  # noqa: F811
    service, _ = lobby_and_leagues
    redrawn = set()

    async def update_party(client, job, party):
        redrawn.add(party.view.id)

    async def update_standing(client, job, tournament_id):
        redrawn.add(tournament_id)

    monkeypatch.setattr(board_jobs, "update_party", update_party)
    monkeypatch.setattr(board_jobs, "update_standing", update_standing)
    client = BattleshipClient(service)
    for job in await earliest_jobs(service.store.database, [BOARD_JOB], WaysIn(), 1000, {BOARD_JOB}):
        if job.game_id in (PARTY, None):
            await board_jobs.update_board(client, job)
    assert PARTY in redrawn
    assert TOURNAMENT in redrawn
