"""Playing against a hunt that its owner has shared, and the tally of those who did."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.game.errors import NotNow
from bot.game.match.kinds import SHARED_HUNT
from bot.game.match.recorded import can_be_played_against
from bot.game.match.states import Person, SeatNumber
from bot.i18n.messages import Message
from bot.service.core.actor import Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch, hosted, hosted_view
from bot.service.core.mapping import person_from
from bot.service.core.match_events import Ended, Event
from bot.service.core.periods import DAY_S
from bot.service.core.views import HostedView
from bot.service.live.onlookers import others_can_still_play
from bot.service.lobby.recorded_duels import RecordedDuels, Source
from bot.service.standings.ratings import lobby_rating
from db.core.errors import Conflict
from db.core.records import Job
from db.live.posts import store_token
from db.live.records import ReplyToken
from db.lobby import tallies
from db.lobby.records import Score, ShownAs, TallyMessage

TALLY_JOB = "tally"
TRIES_NAMED = 10
TALLY_MESSAGES_KEPT_S = 7 * DAY_S


class Challenger(NamedTuple):
    person: Person
    won: bool


class Tally(NamedTuple):
    score: Score  # Of those who tried.
    latest: list[Challenger]


@dataclass(frozen=True, kw_only=True)
class SharedHunts(UseCases):
    recorded_duels: RecordedDuels

    @use_case
    async def play(self, attempt: Attempt, game_id: int, seat: SeatNumber, *, by_link: bool) -> Snapshot:
        """Without a link, the actor has pressed the button of a message that the hunt's owner posted."""
        shared = await attempt.find(game_id)
        if not await self.is_open(shared, seat, by_link=by_link):
            raise NotNow(Message("That game cannot be played against."))
        if going_on := await tallies.unfinished_try(self.store.database, attempt.actor.id, game_id, seat):
            match = await attempt.find(going_on)
            return await attempt.save((match, attempt.brought_here(match)))
        presence, person = attempt.new_presence(), await attempt.stored_person()
        async with self.store.database.read() as connection:
            rating = await lobby_rating(connection, shared.seats[seat].player_id)
        shown_as = ShownAs.ONE_OFF_ALIAS if by_link else ShownAs.NAME  # As on the page or message with the button.
        source = Source(shared, seat, shown_as, rating, is_shared=True)
        new, writes = await self.recorded_duels.against(source, person)
        return await attempt.save((None, hosted(new, attempt.actor.guild_id, presence)), also=writes)

    async def is_open(self, match: HostedMatch, seat: SeatNumber, *, by_link: bool) -> bool:
        if by_link and not match.seats[seat].shares_hunt:
            return False
        return can_be_played_against(match, seat) and not await others_can_still_play(self.store, match)

    async def tally_in_channel(self, game_id: int, seat: SeatNumber, guild_id: int | None) -> Tally | None:
        """None if the hunt cannot be played against. It names only those who pressed a button in that server."""
        match = await self.store.load(game_id)
        if match is None or not await self.is_open(match, seat, by_link=False):
            return None
        score, tries = await tallies.read_tally(self.store.database, game_id, seat, TRIES_NAMED)
        here = [each for each in tries if guild_id and each.guild_id == guild_id and each.shown_as == ShownAs.NAME]
        return Tally(score, [Challenger(person_from(each.player), each.won) for each in here])

    async def tally_on_page(self, game_id: int, seat: SeatNumber) -> Tally | None:
        """Likewise, for whoever has the link."""
        match = await self.store.load(game_id)
        if match is None or not await self.is_open(match, seat, by_link=True):
            return None
        score, tries = await tallies.read_tally(self.store.database, game_id, seat, TRIES_NAMED)
        return Tally(score, [Challenger(person_from(each.player).as_a_stranger(game_id), each.won) for each in tries])

    async def as_shared(self, game_id: int, seat: SeatNumber) -> HostedView | None:
        """The game as its owner posted it."""
        match = await self.store.load(game_id)
        return hosted_view(match, seat, self.store.now()) if match else None

    async def note_message(self, message: TallyMessage, token: ReplyToken | None) -> None:
        writes: list[SideEffect] = [partial(tallies.store_tally_message, message=message)]
        if token:
            writes.append(partial(store_token, game_id=message.game_id, token=token))
        with suppress(Conflict):  # The game has just been erased.
            await self.store.save_side_effects(writes)

    async def messages_outdated_by(self, duel_id: int) -> list[TallyMessage]:
        return await tallies.tally_messages_for(self.store.database, duel_id)


def plan_tally(event: Event) -> Iterator[Job]:
    if isinstance(event, Ended) and event.match.kind is SHARED_HUNT and event.match.winner is not None:
        yield Job(TALLY_JOB, str(event.match.id), event.at, event.match.guild_id, game_id=event.match.id)
