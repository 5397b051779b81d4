"""Finding an opponent, anywhere on this host: somebody who is waiting, or else a recording."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.game.lobby.duels import SEEKER, is_owed_a_recording
from bot.service.core.actor import Actor, Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.bus import TopicUpdate, player_topic
from bot.service.core.events import SideEffect
from bot.service.core.hosted import hosted
from bot.service.core.match_events import Ended, Event
from bot.service.core.views import NO_CHANNEL, Channel
from bot.service.lobby.admission import check_may_enter, check_may_wait, digest_of, minutes_locked_out
from bot.service.lobby.pairing import LivePairing, seeker_of
from bot.service.lobby.recorded_duels import RecordedDuels
from bot.service.play.choosing import GAME
from bot.service.play.seating import free_slot, presence_in
from bot.service.standings.ratings import lobby_rating
from db.accounts.players import update_player
from db.core.errors import Conflict
from db.core.records import Job
from db.live.records import ReplyToken
from db.lobby import offers, recordings
from db.lobby.records import OfferRow, Score, Seeker
from db.play.on_screen import follow_on_screen
from db.play.records import Playable
from db.standings.records import HOST

OFFER_JOB, WAIT_OVER_JOB, RECORDING_INSTEAD_JOB = "offer", "wait over", "recording instead"
WAIT_S = 60  # Nothing tells whether somebody in Discord is still looking, so it is short.
LOOK_AGAIN_S = 2  # For two who began to wait in the same instant.


class Waiting(NamedTuple):
    """An offer as its player sees it."""

    serial: int
    until: int


class RecordingScores(NamedTuple):
    since_last_look: Score
    in_all: Score


@dataclass(frozen=True, kw_only=True)
class Lobby(UseCases):
    recorded_duels: RecordedDuels
    live_pairing: LivePairing

    @use_case
    async def search(self, attempt: Attempt) -> Snapshot:
        """Always a board."""
        await check_may_enter(self.store, attempt.actor)
        if in_hand := await _duel_in_hand(attempt):
            return in_hand
        presence, person = attempt.new_presence(), await attempt.stored_person()
        own = await self._offer_of(attempt.actor)
        ending_the_wait = await self._ending_the_wait(person.id)
        may_play_live = not await minutes_locked_out(self.store, own.digest)
        if may_play_live and (live := await self._live_duel(attempt, own, ending_the_wait)):
            return live
        match, writes = await self.recorded_duels.from_the_pool(seeker_of(own), person)
        return await attempt.save((None, hosted(match, None, presence)), also=[ending_the_wait, *writes])

    @use_case
    async def wait(self, attempt: Attempt) -> Snapshot | Waiting:
        """For a live rival only."""
        actor = attempt.actor
        await check_may_enter(self.store, actor)
        if in_hand := await _duel_in_hand(attempt):
            return in_hand
        free_slot(attempt.profile)  # Refuses now, rather than once somebody has come.
        await attempt.stored_person()
        own, ending_the_wait = await self._offer_of(actor), await self._ending_the_wait(actor.id)
        await check_may_wait(self.store, own.digest)
        if live := await self._live_duel(attempt, own, ending_the_wait):
            return live
        job = Job(OFFER_JOB, str(actor.id), self.store.now() + LOOK_AGAIN_S, player_id=actor.id)
        side_effects = [ending_the_wait, partial(offers.store_offer, offer=own), job]
        if actor.locale and actor.locale != attempt.profile.locale:  # For the message that ends the wait.
            side_effects.append(partial(update_player, player_id=actor.id, locale=actor.locale))
        await self.store.save_side_effects(side_effects, None, [TopicUpdate(player_topic(actor.id))])
        return Waiting(own.serial, own.expires_at)

    async def stop_waiting(self, player_id: int, serial: int | None = None) -> None:
        """With `serial`, only that wait ends, and not one that has replaced it."""
        withdrawal = partial(offers.delete_offers, player_id=player_id)
        if serial is not None:
            withdrawal = partial(withdrawal, serial=serial)
        await self.store.save_side_effects([withdrawal], None, [TopicUpdate(player_topic(player_id))])

    async def waiting(self, player_id: int) -> Waiting | None:
        offer = await offers.read_offer(self.store.database, player_id)
        return Waiting(offer.serial, offer.expires_at) if offer and self.store.now() < offer.expires_at else None

    async def note_screen(self, player_id: int, token: ReplyToken) -> None:
        """The message that becomes the board if somebody comes, and otherwise says that nobody did."""
        await self.store.save_side_effects([partial(offers.store_screen, player_id=player_id, screen=list(token))])

    async def recording_scores(self, player_id: int) -> RecordingScores:
        """How the player's recordings have fared. Asking counts as a look."""
        scores = RecordingScores(*await recordings.read_scores(self.store.database, player_id))
        if any(scores.since_last_look):
            await self.store.save_side_effects([partial(recordings.note_owner_knows, owner_id=player_id)])
        return scores

    async def _live_duel(self, attempt: Attempt, own: OfferRow, ending_the_wait: SideEffect) -> Snapshot | None:
        if (paired := await self.live_pairing.duel_for(own)) is None:
            return None
        match, writes = paired
        # The slot is from this attempt's own reading, so that two searches at once collide in it.
        here = match.with_presence(SEEKER, **attempt.new_presence()._asdict())
        return await attempt.save((None, here), also=[ending_the_wait, *writes])

    async def _ending_the_wait(self, player_id: int) -> SideEffect:
        """It conflicts if somebody takes that offer meanwhile."""
        earlier = await offers.read_offer(self.store.database, player_id)
        return partial(offers.take_offers, taken=[earlier] if earlier else [])

    async def _seeker(self, player_id: int) -> Seeker:
        async with self.store.database.read() as connection:
            rating = await lobby_rating(connection, player_id)
        return Seeker(player_id, await digest_of(self.store, player_id), rating)

    async def _offer_of(self, actor: Actor) -> OfferRow:
        seeker, expires_at = await self._seeker(actor.id), self.store.now() + WAIT_S
        guild_id = actor.guild_id if actor.channel_id != NO_CHANNEL else None
        serial = self.store.new_id()
        return OfferRow(actor.id, serial, seeker.digest, seeker.rating, expires_at, actor.channel_id, guild_id)

    async def attend_to_offer(self, job: Job) -> int | None:
        if (own := await offers.read_offer(self.store.database, int(job.key))) is None:
            return None
        now, ending_the_wait = self.store.now(), partial(offers.take_offers, taken=[own])
        try:
            if now >= own.expires_at:
                updates = [TopicUpdate(player_topic(own.player_id))]
                await self.store.save_side_effects([ending_the_wait, *_wait_over_jobs(own, now)], None, updates)
                return None
            if (paired := await self.live_pairing.duel_for(own)) is None:
                return own.expires_at
            match, writes = paired
            await self.store.save([(None, match)], also=[ending_the_wait, *writes])
        except Conflict:
            return now
        return None

    async def give_recording_instead(self, job: Job) -> int | None:
        called_off = await self.store.load(int(job.key))
        if called_off is None or called_off.rematch_id is not None:
            return None
        if (person := called_off.seats[job.payload["seat"]].person) is None:
            return None
        profile = await self.store.profile(person.id)
        has_moved_on = any(seat.game_id > called_off.id for seat in profile.live)
        if has_moved_on or await self.store.servers.is_banned(HOST, person.id):
            return None
        presence = presence_in(Channel(*job.payload["channel"]), profile, free_slot(profile))
        try:
            seeker = await self._seeker(person.id)
            match, writes = await self.recorded_duels.from_the_pool(seeker, person)
            revisions = [(called_off, replace(called_off, rematch_id=match.id)), (None, hosted(match, None, presence))]
            following = partial(
                follow_on_screen, player_id=person.id, old=Playable(GAME, called_off.id), new_id=match.id
            )
            await self.store.save(revisions, also=[*writes, following])
        except Conflict:
            return self.store.now()
        return None


async def _duel_in_hand(attempt: Attempt) -> Snapshot | None:
    """One lobby duel at a time, so that a second tap begins no second game."""
    for seat in sorted(attempt.profile.live):
        match, number = await attempt.own(seat.game_id)
        if match.origin.is_paired and match.chart_of(number).afloat:
            return await attempt.save((match, attempt.brought_here(match)))
    return None


def _wait_over_jobs(offer: OfferRow, now: int) -> list[Job]:
    """A page finds out by itself."""
    if offer.screen is None:
        return []
    return [Job(WAIT_OVER_JOB, str(offer.player_id), now, offer.guild_id, {"screen": offer.screen}, offer.player_id)]


def plan_recording_instead(event: Event) -> Iterator[Job]:
    if not isinstance(event, Ended) or event.before is None:
        return
    for seat, presence in enumerate(event.before.presences):
        if is_owed_a_recording(event.match, seat):
            payload = {"seat": seat, "channel": presence.channel or Channel(NO_CHANNEL)}
            yield Job(RECORDING_INSTEAD_JOB, str(event.match.id), event.at, payload=payload, game_id=event.match.id)
