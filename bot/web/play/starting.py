"""What all routes that begin a game share: its rules, and beginning it once."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import wraps
from hashlib import sha256
from typing import Annotated

from pydantic import Field

from bot.game.board.rules import Rules, make_rules
from bot.game.errors import Refusal
from bot.game.party.view import PartyView
from bot.i18n.messages import Message, _
from bot.service.core.errors import AlreadyApplied
from bot.service.core.views import HostedView
from bot.web.core.guard import Handler
from bot.web.core.replies import Json
from bot.web.core.request import Body, Malformed, Request, for_players
from bot.web.live.responses import describe_any


class ChosenRules(Body):
    """Numbers come as they were typed, so that a wrong one is refused in the player's language."""

    rows: int | str = 10
    cols: int | str = 10
    ships: int | str | None = None
    fleet: Annotated[str, Field(max_length=200)] | None = None
    origin: int = 1
    turns: str = "alternate"
    spacing: bool | None = None

    def rules(self) -> Rules:
        return make_rules(
            _whole(self.rows, _("Rows")),
            _whole(self.cols, _("Columns")),
            ships=None if self.ships is None else _whole(self.ships, _("Number of ships")),
            fleet=self.fleet,
            origin=self.origin,
            turns=self.turns,
            spacing=self.spacing,
        )


def begins_game(begin: Callable[[Request], Awaitable[int]]) -> Handler:
    """`begin` returns the game's id. A request with the Idempotency-Key of an earlier one gets that one's game."""

    @for_players
    @wraps(begin)
    async def once(request: Request) -> Json:
        request.count_as_costly()
        actor, key = request.actor, request.http.headers.get("Idempotency-Key")
        if key and not key.isascii():
            raise Malformed("Idempotency-Key must be ASCII.")
        receipt = int.from_bytes(sha256(f"{actor.id} {key}".encode()).digest()[:7]) if key else None
        try:
            game_id = await begin(replace(request, actor=actor._replace(interaction_id=receipt)))
        except AlreadyApplied:
            service = request.service
            views: list[HostedView | PartyView] = [
                *await service.games.inbox(actor),
                *await service.parties.unfinished(actor),
            ]
            if not views:
                raise
            game_id = max(view.id for view in views)  # Ids are ordered by time.
        return await describe_any(request, await request.service.onlookers.look(request.viewer, game_id))

    return once


def _whole(number: int | str, name: str) -> int:
    if isinstance(number, str) and not (number.strip().isdecimal() and len(number) < 10):
        raise Refusal(Message("{field}: type a whole number, such as 10.", field=name))
    return int(number)
