"""/games: reach any live game from any channel."""

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.present import present, present_again
from bot.chat.screen import BUTTONS_PER_ROW, Button, Screen, custom_id, in_rows, say
from bot.chat.screens.keypad import resign_buttons
from bot.render.words import cost_of_resigning, game_summary
from bot.service.errors import AlreadyPlaying


@app_commands.command(description="List your live games, and move one here or resign it")
@answers
async def games(call: Call) -> Screen:
    views = await call.service.games.live(call.actor)
    if not views:
        return say("You have no live games. Start one with `/start`.")
    lines, moves, resignations = ["**Your live games**"], [], []
    for number, view in enumerate(views, 1):
        channel_id = view.seats[view.seat].channel_id
        here = channel_id == call.actor.channel_id
        lines.append(f"{number}. {game_summary(view)}, {'here' if here else f'in <#{channel_id}>'}")
        label = f"Resume {number}" if here else f"Move {number} here"
        moves.append(Button(label, custom_id("move", view.id), ButtonStyle.primary))
        resignations.append(Button(f"Resign {number}", custom_id("quit", view.id)))
    return Screen(lines, in_rows(moves + resignations, min(len(views), BUTTONS_PER_ROW)))


async def press_move(call: Call, game_id: str) -> Screen:
    try:
        return await present_again(call, await call.service.games.move_here(call.actor, int(game_id)))
    except AlreadyPlaying as refusal:
        return say(f"{refusal} Finish or resign it first, or use `/games` in another channel.")


async def press_quit(call: Call, game_id: str) -> Screen:
    view = (await call.service.games.look(call.actor, int(game_id))).view
    return Screen([f"{game_summary(view)}.", f"Resign? It counts as {cost_of_resigning(view)}."], resign_buttons(view))


async def press_resign(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.games.resign(call.actor, int(game_id)))


FEATURE = Feature([games], {"move": press_move, "quit": press_quit, "resign": press_resign})
