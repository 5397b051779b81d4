"""Arranging one's own fleet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.game.board.grid import Cell, Mask, ShipNumber
from bot.game.board.rules import Layout, Rules
from bot.game.errors import Refusal
from bot.game.match.states import SeatNumber
from bot.game.placing.arranging import ShipMoves
from bot.game.placing.layout import layout_at, parse_layout
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.hosted import HostedMatch
from bot.service.core.mapping import layout_from
from bot.service.play.choosing import PLACING
from db.play.layouts import last_fleet


class Arranging(NamedTuple):
    """What an editor shows."""

    snapshot: Snapshot
    has_last_layout: bool


class Fleets(UseCases):
    @use_case
    async def place(self, attempt: Attempt, text: str | None, game_id: int | None = None) -> Snapshot:
        """Without `text`, only checks that the fleet can still be moved."""
        match, seat = await _placeable(attempt, game_id)
        if text is None:
            return await attempt.shown(match)
        return await _save_arranged(attempt, match, seat, parse_layout(match.game.rules, text))

    @use_case
    async def arrange(self, attempt: Attempt, game_id: int, ships: Sequence[tuple[Cell, bool]]) -> Snapshot:
        """`ships` are in fleet order: each one's top or left cell, and whether it is vertical."""
        match, seat = await _placeable(attempt, game_id)
        return await _save_arranged(attempt, match, seat, layout_at(match.game.rules, ships))

    @use_case
    async def shuffle(self, attempt: Attempt, game_id: int | None = None) -> Snapshot:
        match, seat = await _placeable(attempt, game_id)
        layout = await self.computer.shuffle(match.game.rules, match.game.layouts[seat])
        return await attempt.save((match, attempt.focused(match.place(seat, layout))))

    @use_case
    async def move_ship(
        self, attempt: Attempt, game_id: int, ship: ShipNumber, move: Callable[[ShipMoves], Mask]
    ) -> Snapshot:
        """`move` picks the ship's new cells from those that the stored layout leaves it."""
        match, seat = await _placeable(attempt, game_id)
        moves = ShipMoves(match.game.rules, match.game.layouts[seat], ship)
        return await _save_arranged(attempt, match, seat, moves.layout_with(move(moves)))

    @use_case
    async def use_last_layout(self, attempt: Attempt, game_id: int) -> Snapshot:
        match, seat = await _placeable(attempt, game_id)
        if not (layout := await self._last_layout(attempt.actor, match.game.rules)):
            raise Refusal(Message("You have no earlier layout for this board and fleet."))
        return await _save_arranged(attempt, match, seat, layout)

    async def arranging(self, actor: Actor, snapshot: Snapshot) -> Arranging:
        return Arranging(snapshot, bool(await self._last_layout(actor, snapshot.view.rules)))

    async def _last_layout(self, actor: Actor, rules: Rules) -> Layout:
        like = {"rows": rules.grid.rows, "cols": rules.grid.cols, "fleet": rules.fleet.spec, "spacing": rules.spacing}
        return layout_from(rules.grid, await last_fleet(self.store.database, actor.id, like))


async def _placeable(attempt: Attempt, game_id: int | None) -> tuple[HostedMatch, SeatNumber]:
    match, seat = await attempt.own(game_id, PLACING)
    match.check_placeable(seat)
    return match, seat


async def _save_arranged(attempt: Attempt, match: HostedMatch, seat: SeatNumber, layout: Layout) -> Snapshot:
    return await attempt.save((match, attempt.focused(match.place(seat, layout, arranged=True))))
