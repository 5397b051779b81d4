"""Finding an opponent, anywhere on this host."""

from functools import partial
from typing import NamedTuple

from bot.game.lobby.duels import SEEKER
from bot.game.lobby.offers import OFFER_LIFE_S, SEARCHING_S, WIDEST_AFTER_S
from bot.service.core.actor import NO_CHANNEL, Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.bus import Tidings, player_topic
from bot.service.core.events import Consequence
from bot.service.lobby.admission import check_may_enter, digest_of
from bot.service.lobby.pairing import LobbyPairing, as_offer
from bot.service.standings.ratings import ratings_of, shown_rating
from db.accounts.players import update_player
from db.core.errors import Conflict
from db.core.records import Job
from db.live.records import ReplyToken
from db.lobby import offers
from db.lobby.records import OfferRow
from db.standings.records import HOST

OFFER_JOB = "offer"
LOOK_AGAIN_S = 2, 20  # At first, for two who searched in the same instant. Then as the search widens.


class Waiting(NamedTuple):
    """An offer as its player sees it."""

    is_searching: bool
    expires_at: int


class Lobby(UseCases):
    def __post_init__(self) -> None:
        self.store.scheduler.handle(OFFER_JOB, self._attend_to_offer)

    @use_case
    async def search(self, attempt: Attempt) -> Snapshot | Waiting:
        """A lobby game in which the actor has yet to fire comes first, so a second tap begins no second game."""
        await check_may_enter(self.store, attempt.actor)
        for seat in sorted(attempt.profile.live):
            match, number = await attempt.own(seat.game_id)
            if match.from_lobby and not match.chart_of(number).fired:
                return await attempt.save((match, attempt.brought_here(match)))
        presence, pairing = attempt.new_presence(), LobbyPairing(self.store, self.computer)
        seeker, earlier = await self._new_offer(attempt, searching=True)
        if (offer := await pairing.best_offer(seeker)) is None:
            return await self._leave(attempt, seeker, earlier)
        match, writes = await pairing.duel(offer, seeker)
        taken = [offer, earlier] if earlier and earlier.searching_until else [offer]
        here = match.with_presence(SEEKER, **presence._asdict())
        return await attempt.save((None, here), also=[partial(offers.take_offers, taken=taken), *writes])

    @use_case
    async def stay_open(self, attempt: Attempt) -> Waiting:
        """Leaves an offer for the next comer, and takes none."""
        await check_may_enter(self.store, attempt.actor)
        return await self._leave(attempt, *await self._new_offer(attempt, searching=False))

    @use_case
    async def withdraw(self, attempt: Attempt) -> bool:
        """False if there was no offer, as when it has just been taken."""
        actor = attempt.actor
        if (offer := await offers.read_offer(self.store.database, actor.id)) is None:
            return False
        await self.store.save_consequences(
            [partial(offers.take_offers, taken=[offer])], None, [Tidings(player_topic(actor.id))]
        )
        return True

    async def waiting(self, player_id: int) -> Waiting | None:
        offer = await offers.read_offer(self.store.database, player_id)
        return self._as_waiting(offer) if offer else None

    async def turn_away(self, player_id: int) -> None:
        """The player has gone to do something else, so whoever takes their offer need not wait for them."""
        await self.store.save_consequences([partial(offers.update_offer, player_id=player_id, searching_until=1)])

    async def note_screen(self, player_id: int, token: ReplyToken) -> None:
        """The message that becomes the board, if somebody comes soon."""
        await self.store.save_consequences([partial(offers.update_offer, player_id=player_id, screen=list(token))])

    async def _new_offer(self, attempt: Attempt, *, searching: bool) -> tuple[OfferRow, OfferRow | None]:
        """And the one that it would replace."""
        actor, now = attempt.actor, self.store.now()
        await attempt.stored_person()
        async with self.store.database.read() as connection:
            rating = shown_rating((await ratings_of(connection, HOST, [actor.id]))[actor.id])
        guild_id = actor.guild_id if actor.channel_id != NO_CHANNEL else None
        digest, until = await digest_of(self.store, actor.id), now + SEARCHING_S if searching else 0
        offer = OfferRow(actor.id, self.store.new_id(), digest, rating, now, until, actor.channel_id, guild_id)
        return offer, await offers.read_offer(self.store.database, actor.id)

    async def _leave(self, attempt: Attempt, offer: OfferRow, earlier: OfferRow | None) -> Waiting:
        job = Job(OFFER_JOB, str(offer.player_id), offer.created_at + LOOK_AGAIN_S[0], player_id=offer.player_id)
        replacing = partial(offers.take_offers, taken=[earlier] if earlier else [])
        consequences: list[Consequence] = [replacing, partial(offers.store_offer, offer=offer), job]
        if (locale := attempt.actor.locale) and locale != attempt.profile.locale:  # For the notice that it was taken.
            consequences.append(partial(update_player, player_id=offer.player_id, locale=locale))
        await self.store.save_consequences(consequences, None, [Tidings(player_topic(offer.player_id))])
        return self._as_waiting(offer)

    def _as_waiting(self, offer: OfferRow) -> Waiting:
        return Waiting(as_offer(offer).is_searching(self.store.now()), offer.created_at + OFFER_LIFE_S)

    async def _attend_to_offer(self, job: Job) -> int | None:
        """A search goes on until it is as wide as it gets. After that its offer waits, and at last expires."""
        if (own := await offers.read_offer(self.store.database, int(job.key))) is None:
            return None
        now, pairing = self.store.now(), LobbyPairing(self.store, self.computer)
        try:
            if now >= own.created_at + OFFER_LIFE_S:
                await self.store.save_consequences([partial(offers.take_offers, taken=[own])])
                return None
            if own.searching_until and (offer := await pairing.best_offer(own)):
                match, writes = await pairing.duel(offer, own)
                await self.store.save([(None, match)], also=[partial(offers.take_offers, taken=[offer, own]), *writes])
                return None
        except Conflict:
            return now
        if now < own.created_at + WIDEST_AFTER_S:
            return now + (LOOK_AGAIN_S[1] if own.searching_until else WIDEST_AFTER_S)
        await self.store.save_consequences([partial(offers.update_offer, player_id=own.player_id, screen=None)])
        return own.created_at + OFFER_LIFE_S
