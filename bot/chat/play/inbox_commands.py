"""/games: reach any live game or challenge from any channel."""

from discord import app_commands

from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen, say
from bot.chat.play.present import present, present_again, present_inbox
from bot.chat.play.questions import resign_question
from bot.i18n.messages import _
from bot.service.core.errors import AlreadyPlaying


@app_commands.command(description="Your live games and challenges, with those that wait for you first")
@answers
async def games(call: Call) -> Screen:
    return await press_page(call, "1")


async def press_page(call: Call, page: str) -> Screen:
    return await present_inbox(call, int(page))


async def press_withdraw(call: Call, game_id: str) -> Screen:
    await call.service.duels.decline(call.actor, int(game_id))
    return await press_page(call, "1")


async def press_move(call: Call, game_id: str) -> Screen:
    try:
        return await present_again(call, await call.service.games.move_here(call.actor, int(game_id)))
    except AlreadyPlaying:
        return say(_("You already have a live game in this channel. Finish it first, or use `/games` in another."))


async def press_quit(call: Call, game_id: str) -> Screen:
    view = (await call.service.games.read_live(call.actor, int(game_id))).view
    return resign_question(view)


async def press_resign(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.games.resign(call.actor, int(game_id)))


FEATURE = Feature(
    [games],
    {"inbox": press_page, "withdraw": press_withdraw, "move": press_move, "quit": press_quit, "resign": press_resign},
)
