"""Turns two who want a live rival into a duel. Taking an offer and storing that are one transaction."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.game.board.rules import STANDARD, Opponent
from bot.game.lobby.duels import live_duel
from bot.game.match.game import Game
from bot.game.match.states import Person
from bot.service.core.errors import TooManyGames
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch, hosted
from bot.service.core.mapping import person_from
from bot.service.core.store import Store
from bot.service.core.views import Channel, Presence
from bot.service.play.computer import ComputerPlayer
from bot.service.play.seating import free_slot, presence_in
from db.accounts.players import read_player
from db.core.errors import Conflict
from db.live.private_boards import store_private_board
from db.live.records import PrivateBoard, ReplyToken
from db.lobby import offers
from db.lobby.records import OfferRow, Seeker


def seeker_of(offer: OfferRow) -> Seeker:
    return Seeker(offer.player_id, offer.digest, offer.rating)


@dataclass(frozen=True)
class LivePairing:
    store: Store
    computer: ComputerPlayer

    async def duel_for(self, seeker: OfferRow) -> tuple[HostedMatch, list[SideEffect]] | None:
        """And what must be stored with it. None if nobody waits whom they may meet. Each plays where they asked."""
        for offer in await offers.offers_for(self.store.database, seeker_of(seeker), self.store.now()):
            with suppress(TooManyGames):  # They have begun other games while waiting.
                return await self._duel(offer, seeker)
        return None

    async def _duel(self, offer: OfferRow, seeker: OfferRow) -> tuple[HostedMatch, list[SideEffect]]:
        pair = offer, seeker
        (waiter, waiting_at), (comer, coming_to) = [await self._seated(each) for each in pair]
        game = Game.set_up(STANDARD, await self.computer.deal(STANDARD, Opponent.DUEL), self.computer.rng.randrange(2))
        match = live_duel(self.store.new_id(), game, (waiter, comer), self.store.now())
        waiting_screens = [
            partial(store_private_board, board=PrivateBoard(match.id, each.player_id, "", ReplyToken(*each.screen)))
            for each in pair
            if each.screen
        ]
        return hosted(match, None, waiting_at, coming_to), [
            partial(offers.take_offers, taken=[offer]),
            *waiting_screens,
        ]

    async def _seated(self, offer: OfferRow) -> tuple[Person, Presence]:
        if (player := await read_player(self.store.database, player_id=offer.player_id)) is None:
            raise Conflict("a player has just been forgotten")
        profile = await self.store.profile(player.id)
        return person_from(player), presence_in(Channel(offer.channel_id, offer.guild_id), profile, free_slot(profile))
