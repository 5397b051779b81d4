"""A rematch from the site is posted where the duel was."""

from bot.service.core.views import NO_CHANNEL
from tests.duels.test_chat import public_boards, start
from tests.support.games import run_due


async def test_it_has_a_board_even_if_both_ask_before_it_is_posted(server, ann, bob):
    await start(ann, bob, rows=1, cols=1, fleet="1")
    duel = await server.service.games.likeliest_here(ann.actor)
    for person in (ann, bob):
        await person.fire("A1")
    for person in (ann, bob):
        await server.service.duels.rematch(person.actor._replace(channel_id=NO_CHANNEL), duel.id)
    await run_due(server.service)
    assert "placing ships" in public_boards(server)[-1].content
