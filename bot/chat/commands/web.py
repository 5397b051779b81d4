"""/web, and the button on private boards: a private link to the web board."""

from discord import app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.screen import Screen
from bot.chat.screens.web import link_screen, no_web_board_screen


@app_commands.command(description="Get a private link to the web board: one tap a shot, and the same games")
@answers
async def web(call: Call) -> Screen:
    view = await call.service.games.likeliest_here(call.actor)
    return await _link(call, view.id if view else None)


async def press_web(call: Call, game_id: str) -> Screen:
    snapshot = await call.service.games.read(call.actor, int(game_id))
    return await _link(call, snapshot.view.id)


async def _link(call: Call, game_id: int | None) -> Screen:
    sign_in = call.service.sign_in
    if sign_in.web_url is None:
        return no_web_board_screen()
    return link_screen(await sign_in.new_link(call.actor, game_id))


FEATURE = Feature([web], {"web": press_web})
