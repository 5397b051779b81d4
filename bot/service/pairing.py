"""Games that the service starts for a tournament. They take no slot, so a player's other games never block them."""

from collections.abc import Sequence

from bot.game import duel
from bot.game.fairness import new_salt
from bot.game.game import Game
from bot.game.match import Match
from bot.game.rules import Opponent, Rules
from bot.game.states import Seat, SeatNumber
from bot.service.actor import Snapshot
from bot.service.events import Consequence
from bot.service.session import Session, UseCases


class Pairing(UseCases):
    async def duel(
        self,
        game_id: int,
        tournament_id: int,
        rules: Rules,
        turn_s: int,
        seats: tuple[Seat, Seat],
        first: SeatNumber,
        also: Sequence[Consequence] = (),
    ) -> None:
        """Each seat names a stored player, a channel and its server. Safe to repeat with the same `game_id`.

        Raises Conflict, with nothing stored, if a player has been forgotten or one of `also` conflicts.
        """
        if await self.store.load(game_id) is None:
            game = Game.set_up(rules, await self.computer.deal(rules, Opponent.DUEL), first)
            match = duel.pair(game_id, game, seats, turn_s, tournament_id, self.store.now())
            await self.store.save([(None, match)], also=also)

    async def solo(
        self, session: Session, game_id: int, tournament_id: int, rules: Rules, also: Sequence[Consequence] = ()
    ) -> Snapshot:
        """For a use case to call, with its own session."""
        match = Match(
            id=game_id,
            opponent=Opponent.SOLO,
            game=Game.set_up(rules, await self.computer.deal(rules, Opponent.SOLO)),
            seats=(session.seat_without_slot(), Seat()),
            created_at=self.store.now(),
            guild_id=session.actor.guild_id,
            salt=new_salt(self.computer.rng),
            tournament_id=tournament_id,
        )
        return await session.save((None, match), also=also)
