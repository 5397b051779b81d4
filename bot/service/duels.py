"""Challenges, getting ready, and rematches. Shots and resignations are the same as in any game."""

from dataclasses import replace

from bot.game import duel
from bot.game.errors import NotNow, Refusal
from bot.game.game import Game
from bot.game.match import Match
from bot.game.rules import Opponent, Rules
from bot.game.states import Seat, Status
from bot.game.view import MatchView, view_of
from bot.service.actor import Snapshot
from bot.service.errors import TooManyGames
from bot.service.session import Session, UseCases, use_case


class Duels(UseCases):
    @use_case
    async def challenge(
        self, session: Session, rules: Rules, turn_s: int = duel.DEFAULT_TURN_S, invited: tuple[int, str] | None = None
    ) -> Snapshot:
        """`invited` is an id and a name; without it, anybody may accept."""
        match = await self._new_challenge(session, rules, turn_s, Seat(*invited) if invited else Seat())
        return await session.save((None, match), others=dict([invited]) if invited else None)

    @use_case
    async def accept(self, session: Session, game_id: int) -> Snapshot:
        return await self._accept(session, await session.find(game_id))

    @use_case
    async def decline(self, session: Session, game_id: int) -> Snapshot:
        match = await session.find(game_id)
        return await session.save((match, duel.decline(match, session.actor.id, self.store.now())))

    @use_case
    async def ready(self, session: Session, game_id: int) -> Snapshot:
        match, seat = await session.own(game_id)
        return await session.save((match, session.in_front(duel.ready(match, seat, self.store.now()))))

    @use_case
    async def rematch(self, session: Session, game_id: int) -> Snapshot:
        """The first to ask challenges the other, and the second to ask accepts."""
        match, seat = await session.own(game_id)
        if match.rematch_id and (offered := await self.store.load(match.rematch_id)) and not offered.status.is_over:
            return await self._accept(session, offered)
        rival = match.seats[1 - seat]
        if rival.player_id is None or match.clock is None or match.status is not Status.FINISHED:
            raise NotNow("There is nobody to ask for a rematch. Challenge someone with `/duel`.")
        again = await self._new_challenge(
            session, match.game.rules, match.clock.turn_s, Seat(rival.player_id, rival.name)
        )
        return await session.save((match, replace(match, rematch_id=again.id)), (None, again))

    async def public_view(self, game_id: int) -> MatchView | None:
        match = await self.store.load(game_id)
        return view_of(match, 0).for_spectators() if match and match.opponent is Opponent.DUEL else None

    async def note_board(self, game_id: int, channel_id: int, message_id: int) -> tuple[int, int] | None:
        """Records the duel's public message, and returns the one that it supersedes."""
        message = channel_id, message_id

        def note(match: Match) -> Match:
            return match if match.message and match.message[1] >= message_id else replace(match, message=message)

        revised = await self.store.revise(game_id, note)
        return revised[0].message if revised else None

    async def _new_challenge(self, session: Session, rules: Rules, turn_s: int, invited: Seat) -> Match:
        actor = session.actor
        game = Game.set_up(rules, await self.computer.deal(rules, Opponent.DUEL), first=self.computer.rng.randrange(2))
        seats = Seat(actor.id, actor.name), invited
        return duel.challenge(self.store.new_id(), game, seats, turn_s, actor.guild_id, self.store.now())

    async def _accept(self, session: Session, match: Match) -> Snapshot:
        duel.check_may_accept(match, session.actor.id)
        first = match.seats[0]
        challenger = await Session.open(self.store, session.actor._replace(id=first.player_id or 0, name=first.name))
        for player, who in ((session, "You have"), (challenger, "The challenger has")):
            if player.blocking_seat():
                raise Refusal(f"{who} a live game in this channel. The challenge stays open until that is over.")
        try:
            challengers_seat = challenger.new_seat()
        except TooManyGames:
            raise Refusal("The challenger has too many live games. The challenge stays open.") from None
        return await session.save((match, duel.accept(match, (challengers_seat, session.new_seat()), self.store.now())))
