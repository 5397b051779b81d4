"""Games that the service starts for a tournament. They take no slot, so a player's other games never block them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.board.rules import Opponent, Rules
from bot.game.match import duel, own_pace
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Pace, Person, Seat, SeatNumber, Visibility
from bot.game.placing.fairness import new_salt
from bot.game.tournaments.tournament import Tournament
from bot.service.core.actor import Snapshot
from bot.service.core.attempt import Attempt, UseCases
from bot.service.core.events import SideEffect
from bot.service.core.hosted import hosted
from bot.service.core.views import Channel, Presence


class Pairing(UseCases):
    async def duel(
        self,
        game_id: int,
        tournament_id: int,
        rules: Rules,
        turn_s: int,
        people: tuple[Person, Person],
        channel: Channel,
        first: SeatNumber,
        also: Sequence[SideEffect] = (),
        pace: Pace = Pace.LIVE,
    ) -> None:
        """Between stored players. It counts in the channel's server. Safe to repeat with the same `game_id`.

        Raises Conflict, with nothing stored, if a player has been forgotten or one of `also` conflicts.
        """
        if await self.store.load(game_id) is None:
            game = Game.set_up(rules, await self.computer.deal(rules, Opponent.DUEL), first)
            seats, presence = (Seat(people[0]), Seat(people[1])), Presence(channel)
            now = self.store.now()
            if pace is Pace.OWN:
                match = own_pace.pair(game_id, game, people, now + turn_s, now, opened_by=None)
                match = replace(match, tournament_id=tournament_id, visibility=Visibility.AUDIENCE)
            else:
                match = duel.pair(game_id, game, seats, turn_s, tournament_id, now)
            await self.store.save([(None, hosted(match, channel.guild_id, presence, presence))], also=also)

    async def solo(
        self, attempt: Attempt, game_id: int, tournament: Tournament, also: Sequence[SideEffect] = ()
    ) -> Snapshot:
        """For a use case to call. The board belongs to the tournament's server, wherever it is played."""
        rules = tournament.plan.rules
        match = Match(
            id=game_id,
            opponent=Opponent.SOLO,
            game=Game.set_up(rules, await self.computer.deal(rules, Opponent.SOLO)),
            seats=(Seat(attempt.actor.person), Seat(Computer())),
            created_at=self.store.now(),
            salt=new_salt(self.computer.rng),
            tournament_id=tournament.id,
        )
        return await attempt.save((None, hosted(match, tournament.guild_id, attempt.presence_here())), also=also)
