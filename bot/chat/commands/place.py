"""/place and the Shuffle button."""

from discord import app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.options import Text
from bot.chat.present import present, present_privately
from bot.chat.screen import Screen
from bot.game.rules import Opponent
from bot.render.coaching import placing_help


@app_commands.command(description="Place your own fleet, before the first shot")
@app_commands.describe(layout="Each ship's top or left cell and h or v, in fleet order. Leave out for an example")
@answers
async def place(call: Call, layout: Text | None = None) -> Screen:
    snapshot = await call.service.fleets.place(call.actor, layout)
    screen = await present_privately(call, snapshot)
    screen.blocks[:0] = placing_help(snapshot.view, "/place layout:") if layout is None else ["Your fleet is placed."]
    return screen


async def press_shuffle(call: Call, game_id: str) -> Screen:
    snapshot = await call.service.fleets.shuffle(call.actor, int(game_id))
    in_the_open = snapshot.view.opponent is not Opponent.DUEL and call.pressed_in_public
    return await (present if in_the_open else present_privately)(call, snapshot)


FEATURE = Feature([place], {"shuffle": press_shuffle})
