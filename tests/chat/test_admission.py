from contextlib import ExitStack

import pytest

from bot.service.core.admission import MAX_IN_FLIGHT


@pytest.mark.parametrize("command", ["fire", "exit"])
async def test_under_overload_a_player_is_told_so_and_nothing_is_applied(server, ann, command):
    board = await ann.slash("start", public=True)
    with ExitStack() as crowd:
        for player_id in range(MAX_IN_FLIGHT):
            crowd.enter_context(server.env.bot.admission.admit(player_id))
        refused = await ann.slash(command, **{"target": "1,1"} if command == "fire" else {})
    assert refused.private is True
    assert "busy, try again" in refused.text
    assert (await ann.slash("board")).text == board.text
