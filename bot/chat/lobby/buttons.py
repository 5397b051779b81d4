"""Finding an opponent. `/play` and every last screen lead here."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.core.context import Call, Feature
from bot.chat.core.private_boards import token_for
from bot.chat.core.screen import Screen, say
from bot.chat.lobby.screens import report_question, waiting_screen, withdrawn_screen
from bot.chat.play.commands import begin
from bot.chat.play.present import present
from bot.chat.play.set_up import SetUp
from bot.game.board.rules import STANDARD, Opponent
from bot.render.lobby import blocked_line
from bot.service.lobby.safety import Reason
from bot.service.lobby.searching import Waiting


def _is_on_the_hub(call: Call, marks: Sequence[str]) -> bool:
    """That screen may be replaced. A last screen stays, with its result."""
    return bool(marks) and not call.pressed_in_public


async def press_find(call: Call, *marks: str) -> Screen:
    found, in_place = await call.service.lobby.search(call.actor), _is_on_the_hub(call, marks)
    if not isinstance(found, Waiting):
        return await present(call, found, anew=not in_place)

    async def note(message_id: int) -> None:
        if token := token_for(call, message_id):
            await call.service.lobby.note_screen(call.actor.id, token)

    return replace(waiting_screen(found, in_place=in_place), after=note)


async def press_stay_open(call: Call) -> Screen:
    return waiting_screen(await call.service.lobby.stay_open(call.actor), in_place=False)


async def press_withdraw(call: Call) -> Screen:
    return withdrawn_screen(await call.service.lobby.withdraw(call.actor))


async def press_meanwhile(call: Call) -> Screen:
    await call.service.lobby.turn_away(call.actor.id)
    return await begin(call, SetUp(STANDARD, Opponent.NORMAL, public=False), anew=True)


async def press_report(call: Call, game_id: str) -> Screen:
    return report_question((await call.service.games.read(call.actor, int(game_id))).view)


async def press_block(call: Call, game_id: str, reason: str = "") -> Screen:
    chosen = Reason(reason) if reason else None
    await call.service.safety.block(call.actor, int(game_id), chosen)
    return say(blocked_line(chosen), in_place=True)


FEATURE = Feature(
    [],
    {
        "find": press_find,
        "stay-open": press_stay_open,
        "withdraw-offer": press_withdraw,
        "meanwhile": press_meanwhile,
        "report": press_report,
        "block": press_block,
    },
)
