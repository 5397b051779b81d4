"""The buttons under a board: firing, the style, the hash, resigning, playing again and sharing."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from functools import wraps

from bot.chat.board.keypad import column_keypad, keypad_with_controls, other_buttons, resign_buttons, row_keypad
from bot.chat.board.screens import hash_screen, shared_result, with_tally
from bot.chat.core.context import Call, Feature, Press
from bot.chat.core.screen import Button, Screen
from bot.chat.core.set_up import SetUp
from bot.chat.daily.screens import shared_puzzle
from bot.chat.play.commands import begin
from bot.chat.play.present import present, present_as_pressed, private_controls
from bot.chat.play.questions import resign_question
from bot.game.match.kinds import DAILY
from bot.game.match.view import MatchView
from bot.i18n.messages import translate
from bot.service.core.actor import Style
from bot.service.core.errors import StaleBoard

NEXT_STYLE = {Style.TEXT: Style.EMOJI, Style.EMOJI: Style.PICTURE, Style.PICTURE: Style.TEXT}


def refreshing(press: Callable[..., Awaitable[Screen]]) -> Press:
    """A press on a board that is out of date shows the current one instead."""

    @wraps(press)
    async def guarded(call: Call, game_id: str, *arguments: str) -> Screen:
        try:
            return await press(call, int(game_id), *arguments)
        except StaleBoard as stale:
            return await present(call, stale.current, remark=translate(stale.message))

    return guarded


@refreshing
async def press_row(call: Call, game_id: int, stamp: str, row: str = "") -> Screen:
    view = (await call.service.games.aim(call.actor, game_id, stamp)).view
    with _in_the_boards_language(call):
        if row:
            return other_buttons(view, column_keypad(view, int(row)))
        return other_buttons(view, row_keypad(view, more=_more_controls(call, view)))


@refreshing
async def press_controls(call: Call, game_id: int, stamp: str) -> Screen:
    view = (await call.service.games.aim(call.actor, game_id, stamp)).view
    with _in_the_boards_language(call):
        return other_buttons(view, keypad_with_controls(view, more=_more_controls(call, view)))


def _in_the_boards_language(call: Call) -> AbstractContextManager[None]:
    return call.in_public() if call.pressed_in_public else nullcontext()


def _more_controls(call: Call, view: MatchView) -> list[Button]:
    return [] if call.pressed_in_public else private_controls(call.service, view)


@refreshing
async def press_cell(call: Call, game_id: int, stamp: str, cell: str) -> Screen:
    return await present(call, await call.service.games.tap(call.actor, game_id, stamp, int(cell)))


@refreshing
async def press_clear(call: Call, game_id: int, stamp: str) -> Screen:
    return await present(call, await call.service.games.clear_aim(call.actor, game_id, stamp))


async def press_style(call: Call, game_id: str) -> Screen:
    snapshot = await call.service.games.read_live(call.actor, int(game_id))
    style = await call.service.account.style(call.actor, NEXT_STYLE[snapshot.style])
    return await present_as_pressed(call, snapshot._replace(style=style))


async def press_hash(call: Call, game_id: str) -> Screen:
    return hash_screen((await call.service.games.read(call.actor, int(game_id))).view)


async def press_concede(call: Call, game_id: str) -> Screen:
    view = (await call.service.games.read_live(call.actor, int(game_id))).view
    if view.kind.one_try:
        return resign_question(view, in_place=True)
    with _in_the_boards_language(call):
        return other_buttons(view, resign_buttons(view))


async def press_again(call: Call, game_id: str) -> Screen:
    view = (await call.service.games.read(call.actor, int(game_id))).view
    return await begin(call, SetUp(view.rules, view.opponent, view.public), anew=True)


async def press_share(call: Call, game_id: str) -> Screen:
    history, _style = await call.service.coach.history(call.actor, int(game_id))
    view = history.view
    result = None
    if view.kind is DAILY:
        await call.service.daily.enter_here(call.actor, view.id)
        result = await call.service.daily.result(view, call.actor.guild_id)
    await call.service.sharing.claim(call.actor, "share", view.id)
    tally = await call.service.shared_hunts.tally_in_channel(view.id, view.seat, call.actor.guild_id)
    with call.in_public():
        return with_tally(shared_puzzle(history, result), view, tally) if result else shared_result(view, tally)


FEATURE = Feature(
    [],
    {
        "row": press_row,
        "controls": press_controls,
        "cell": press_cell,
        "clear": press_clear,
        "style": press_style,
        "hash": press_hash,
        "concede": press_concede,
        "again": press_again,
        "share": press_share,
    },
)
