"""Turns two offers into a duel. Taking them and storing it are one transaction, so no offer is taken twice."""

from dataclasses import dataclass
from functools import partial

from bot.game.board.rules import STANDARD, Opponent
from bot.game.lobby import offers as rules
from bot.game.lobby.duels import lobby_duel
from bot.game.lobby.offers import Offer
from bot.game.match.game import Game
from bot.game.match.states import Pace, Person
from bot.service.core.events import Consequence
from bot.service.core.hosted import Channel, HostedMatch, Presence, hosted
from bot.service.core.mapping import person_from
from bot.service.core.store import Store
from bot.service.play.computer import Computer
from db.accounts.players import read_player
from db.core.errors import Conflict
from db.live.private_boards import store_private_board
from db.live.records import PrivateBoard, ReplyToken
from db.lobby import offers
from db.lobby.records import OfferRow

SEEN_LATELY_S = 86_400


def as_offer(row: OfferRow) -> Offer:
    return Offer(row.player_id, row.rating, row.created_at, row.searching_until)


@dataclass(frozen=True)
class LobbyPairing:
    store: Store
    computer: Computer

    async def best_offer(self, seeker: OfferRow) -> OfferRow | None:
        database, now = self.store.database, self.store.now()
        rivals = await offers.lobby_rivals(database, seeker.player_id, now - SEEN_LATELY_S)
        busy_with = [rival_id for rival_id, goes_on in rivals if goes_on]
        rows = {as_offer(row): row for row in await offers.likely_offers(database, seeker, busy_with, now)}
        best = rules.best_for(as_offer(seeker), rows, [rival_id for rival_id, _ in rivals], now)
        return rows[best] if best else None

    async def duel(self, offer: OfferRow, seeker: OfferRow) -> tuple[HostedMatch, list[Consequence]]:
        """And what must be stored with it. Each plays it where they asked."""
        now, pair = self.store.now(), (offer, seeker)
        offerer, taker = [await self._person(each.player_id) for each in pair]
        game = Game.set_up(STANDARD, await self.computer.deal(STANDARD, Opponent.DUEL), self.computer.rng.randrange(2))
        are_both_here = all(as_offer(each).is_searching(now) for each in pair)
        match = lobby_duel(self.store.new_id(), game, (offerer, taker), Pace.LIVE if are_both_here else Pace.OWN, now)
        waiting_screens = [
            partial(store_private_board, board=PrivateBoard(match.id, each.player_id, "", ReplyToken(*each.screen)))
            for each in pair
            if each.screen
        ]
        return hosted(match, None, *(Presence(Channel(each.channel_id, each.guild_id)) for each in pair)), [
            *waiting_screens
        ]

    async def _person(self, player_id: int) -> Person:
        if (player := await read_player(self.store.database, player_id=player_id)) is None:
            raise Conflict("a player has just been forgotten")
        return person_from(player)
