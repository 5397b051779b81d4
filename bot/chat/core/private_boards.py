"""Remembers which private message shows a game, so that somebody else's move can change it."""

from dataclasses import replace

from bot.chat.core.context import Call
from bot.chat.core.screen import Screen
from db.live.records import PrivateBoard, ReplyToken


def token_for(call: Call, message_id: int) -> ReplyToken | None:
    """The one that can change a message which this call has just sent or edited."""
    pressed = call.interaction.message is not None and call.interaction.message.id == message_id
    return call.actor.token and call.actor.token._replace(message_id=message_id, pressed=pressed)


def kept_up(call: Call, screen: Screen, game_id: int, progress: str) -> Screen:
    async def note(message_id: int) -> None:
        if token := token_for(call, message_id):
            await call.service.private_boards.note(PrivateBoard(game_id, call.actor.id, progress, token))

    return replace(screen, after=note)
