"""How something that is not a game takes typed commands. List each kind in `playables.py`."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple

from bot.chat.core.context import Call
from bot.chat.core.screen import Screen
from bot.i18n.messages import Message
from bot.service.play.choosing import Purpose
from db.play.records import Playable

CarryOut = Callable[[Call, Playable, str], Awaitable[Screen]]
"""Is given what was typed. If it raises NotNow, the player is told why and offered their games."""


class PlayableKind(NamedTuple):
    name: str  # As stored, and in buttons' ids.
    title: Message
    commands: Mapping[Purpose, CarryOut]  # With LOOKING at least.
    cannot: Message  # The answer to any other command.
    here: Callable[[Call], Awaitable[Sequence[Playable]]] | None = None  # Those to offer even when not on screen.

    async def show(self, call: Call, playable_id: int, number: int = 0) -> None:
        """Typed commands in this channel go to it from now on."""
        await call.service.games.note_on_screen(call.actor, Playable(self.name, playable_id, number))
