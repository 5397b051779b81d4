"""A finished game in Discord says what it was, and offers only what can be done with it."""

from bot.game.board.rules import make_rules
from tests.support.games import lose, ship_cells


async def test_the_history_names_the_rules(server, ann):
    await lose(server.service, ann.actor, make_rules(6, 7, fleet="four"))
    assert "6×7, fleet of four" in (await ann.press(await ann.slash("games"), "Finished games")).text


async def test_todays_daily_is_shared_in_the_channel_but_offers_no_link(server, ann):
    server.service.sign_in.web_url = "https://battleship.example/"
    await ann.slash("daily")
    for cell in await ship_cells(server.service, ann.actor):
        await server.service.games.fire(ann.actor, cell)
    result = await ann.slash("daily")
    assert "Share" in result.buttons
    assert "Link" not in result.buttons
