"""The buttons under a board: firing, resigning, playing again and sharing."""

from collections.abc import Awaitable, Callable
from functools import wraps

from bot.chat.call import Call, Feature, Press
from bot.chat.commands.play import begin
from bot.chat.options import SetUp
from bot.chat.present import present
from bot.chat.screen import Screen, say
from bot.chat.screens.board import shared_result
from bot.chat.screens.daily import shared_puzzle
from bot.chat.screens.keypad import column_keypad, resign_buttons, row_keypad
from bot.game.rules import Opponent
from bot.service.errors import StaleBoard


def refreshing(press: Callable[..., Awaitable[Screen]]) -> Press:
    """A press on a board that is out of date shows the current one instead."""

    @wraps(press)
    async def guarded(call: Call, game_id: str, *arguments: str) -> Screen:
        try:
            return await press(call, int(game_id), *arguments)
        except StaleBoard as stale:
            screen = await present(call, stale.current)
            if screen.private:
                screen.blocks.append(f"-# {stale}")
            else:
                screen.aside = say(str(stale))
            return screen

    return guarded


@refreshing
async def press_row(call: Call, game_id: int, stamp: str, row: str = "") -> Screen:
    view = (await call.service.games.aim(call.actor, game_id, stamp)).view
    return Screen([], column_keypad(view, int(row)) if row else row_keypad(view), not view.public, in_place=True)


@refreshing
async def press_cell(call: Call, game_id: int, stamp: str, cell: str) -> Screen:
    return await present(call, await call.service.games.tap(call.actor, game_id, stamp, int(cell)))


@refreshing
async def press_clear(call: Call, game_id: int, stamp: str) -> Screen:
    return await present(call, await call.service.games.clear_aim(call.actor, game_id, stamp))


async def press_concede(call: Call, game_id: str) -> Screen:
    view = (await call.service.games.look(call.actor, int(game_id))).view
    return Screen([], resign_buttons(view), private=not view.public, in_place=True)


async def press_again(call: Call, game_id: str) -> Screen:
    view = (await call.service.games.show(call.actor, int(game_id))).view
    screen = await begin(call, SetUp(view.rules, view.opponent, view.public))
    screen.in_place = False  # The finished game stays on show.
    return screen


async def press_share(call: Call, game_id: str) -> Screen:
    history, _ = await call.service.coach.history(call.actor, int(game_id))
    if history.view.opponent is Opponent.DAILY:
        return shared_puzzle(history, await call.service.daily.result(history.view))
    return shared_result(history.view)


FEATURE = Feature(
    [],
    {
        "row": press_row,
        "cell": press_cell,
        "clear": press_clear,
        "concede": press_concede,
        "again": press_again,
        "share": press_share,
    },
)
