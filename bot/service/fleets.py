"""Arranging one's own fleet."""

from bot.game.layout import parse_layout
from bot.game.placement import another_layout
from bot.service.actor import Snapshot
from bot.service.session import Session, UseCases, use_case


class Fleets(UseCases):
    @use_case
    async def place(self, session: Session, text: str | None) -> Snapshot:
        """Without `text`, only checks that the fleet can still be moved."""
        match, seat = await session.own()
        match.game.check_placeable(seat)
        if text is None:
            return session.snapshot(match)
        return await session.save((match, match.place(seat, parse_layout(match.game.rules, text))))

    @use_case
    async def shuffle(self, session: Session, game_id: int | None = None) -> Snapshot:
        match, seat = await session.own(game_id)
        match.check_not_over()
        game = match.game
        game.check_placeable(seat)
        layout = await self.computer.think(lambda: another_layout(game.rules, game.layouts[seat], self.computer.rng))
        return await session.save((match, session.in_front(match.place(seat, layout))))
