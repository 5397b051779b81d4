"""Somebody met in a party can be blocked, by their seat."""

import pytest
from playwright.async_api import expect

from bot.game.errors import NotNow
from bot.service.lobby.safety import Reason
from tests.party.support import play_out, started
from tests.support.games import ANN, BOB, CAT
from tests.web.browser import PHONE, button

NOBODY = "There is nobody in that game to block."


@pytest.fixture
async def party_id(service):
    party_id = await started(service, computers=1)
    await play_out(service, party_id, [ANN, BOB, CAT])
    return party_id


async def test_a_blocked_player_cannot_join_the_next_party(service, ann, party_id):
    assert (await ann.get(f"games/{party_id}"))["blockable"] == [1, 2]
    assert await ann.post(f"parties/{party_id}/block", seat=1) == {"line": "Blocked. You will not be paired again."}
    await service.parties.again(ANN, party_id)
    await service.parties.again(CAT, party_id)
    with pytest.raises(NotNow, match="blocked"):
        await service.parties.again(BOB, party_id)


@pytest.mark.parametrize("seat", [0, 3, 4, -2])
async def test_only_another_person_can_be_blocked(ann, party_id, seat):
    assert (await ann.refusal(f"parties/{party_id}/block", seat=seat))[1] == NOBODY


async def test_somebody_who_left_can_block_once_it_is_over(service, ann):
    party_id = await started(service)
    assert (await ann.refusal(f"parties/{party_id}/block", seat=1))[1] == NOBODY
    await service.parties.leave(ANN, party_id)
    await play_out(service, party_id, [BOB, CAT])
    await ann.post(f"parties/{party_id}/block", seat=1)
    assert await service.safety.blocks(ANN.id) == 1


async def test_a_second_report_is_refused_and_not_lost_in_silence(service, ann, party_id):
    await service.safety.block_in_party(ANN, party_id, 1, Reason.NAME)
    assert "only one player" in (await ann.refusal(f"parties/{party_id}/block", seat=2, reason="name"))[1]
    await ann.post(f"parties/{party_id}/block", seat=2)
    assert await service.safety.blocks(ANN.id) == 2


@pytest.mark.slow
async def test_the_page_asks_whom_and_why(service, address, open_page, party_id):
    page = await open_page(await service.sign_in.new_link(ANN, party_id), PHONE)
    await button(page, "Block or report").tap()
    await page.get_by_role("dialog").get_by_role("button", name="Bob").tap()
    await button(page, "Cheating").tap()
    await expect(page.get_by_text("Reported and blocked").first).to_be_visible()
    assert [each.player_id for each in await service.safety.reports()] == [BOB.id]
