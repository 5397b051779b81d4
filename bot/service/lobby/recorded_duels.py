"""Begins duels against hunts that were fired earlier, and keeps the pool of those."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.board.rules import STANDARD, Opponent
from bot.game.lobby.duels import in_the_lobby
from bot.game.lobby.recordings import RECORDING_LIFE_S, best_recording
from bot.game.match import states
from bot.game.match.match import Match
from bot.game.match.recorded import RECORDED_SEAT, Hunt, can_be_played_against, duel_against, hunt_of, level_nearest
from bot.game.match.states import Origin, Person, PlayerKind, Recorded, SeatNumber
from bot.service.core.digests import lobby_digest
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch
from bot.service.core.mapping import recorded_from, takeover_from
from bot.service.core.match_events import Ended, Event
from bot.service.core.periods import DAY_S
from bot.service.core.store import Store
from bot.service.play.computer import ComputerPlayer
from bot.service.standings.ratings import lobby_rating
from db.accounts.players import read_player
from db.core.errors import Conflict
from db.lobby import recordings as stored
from db.lobby.records import RecordedDuelRow, RecordingOutcome, RecordingRow, Seeker, ShownAs
from db.play.records import StoredRecording
from db.standings.ratings import read_rating_changes


class NewDuel(NamedTuple):
    match: Match
    writes: list[SideEffect]  # To be stored with it.


class Source(NamedTuple):
    """A hunt, and how whoever plays against it knows its owner."""

    match: HostedMatch
    seat: SeatNumber
    shown_as: ShownAs
    rating: int
    is_shared: bool = False
    is_rated: bool = False


@dataclass(frozen=True)
class RecordedDuels:
    store: Store
    computer: ComputerPlayer

    async def against(self, source: Source, person: Person) -> NewDuel:
        played, level = source.match, level_nearest(source.rating)
        hunt, owner_id = hunt_of(played, source.seat), played.seats[source.seat].player_id
        if (owner := await read_player(self.store.database, player_id=owner_id)) is None:
            raise Conflict("a hunt's owner has just been forgotten")
        row = RecordedDuelRow(
            game_id=self.store.new_id(),
            source_game_id=played.id,
            source_seat=source.seat,
            owner_id=owner.id,
            shown_as=source.shown_as,
            recorded_at=played.ended_at or played.created_at,
            rating=source.rating if source.is_rated else None,
            own_shots=len(hunt.shots),
            level=level,
            is_shared=source.is_shared,
        )
        match = await self._duel(row.game_id, person, recorded_from(StoredRecording(row, owner)), hunt, level)
        return NewDuel(replace(match, takeover=takeover_from(row)), [partial(stored.store_recorded_duel, duel=row)])

    async def from_the_pool(self, seeker: Seeker, person: Person) -> NewDuel:
        """Against the computer, if there is no recording left for this player."""
        database, now = self.store.database, self.store.now()
        likely = await stored.likely_recordings(database, seeker, now - RECORDING_LIFE_S)
        met_lately = await stored.lobby_rivals(database, seeker.player_id, now - DAY_S)
        if (best := best_recording(seeker.rating, likely, met_lately, now)) is None:
            return NewDuel(in_the_lobby(await self._against_the_computer(person, level_nearest(seeker.rating))), [])
        if (played := await self.store.load(best.game_id)) is None:
            raise Conflict("a recording has just been erased")
        source = Source(played, best.seat, ShownAs.ALIAS, best.rating, is_rated=not best.by_guest)
        match, writes = await self.against(source, person)
        return NewDuel(in_the_lobby(match), writes)

    async def _against_the_computer(self, person: Person, level: Opponent) -> Match:
        fleet, _ = await self.computer.deal(STANDARD, Opponent.DUEL)
        match = await self._duel(self.store.new_id(), person, states.Computer(), Hunt(STANDARD, fleet), level)
        return replace(match, opponent=level)

    async def _duel(
        self, game_id: int, person: Person, rival: Recorded | states.Computer, hunt: Hunt, level: Opponent
    ) -> Match:
        _, target = await self.computer.deal(hunt.rules, Opponent.SOLO)
        whole, first = await self.computer.finish(hunt, level), self.computer.rng.randrange(2)
        return duel_against(game_id, person, rival, whole, target, first, self.store.now())


def keep_recordings(event: Event) -> Iterator[SideEffect]:
    if not isinstance(event, Ended):
        return
    match = event.match
    if match.seats[RECORDED_SEAT].recording:
        yield partial(stored.store_outcome, game_id=match.id, outcome=_outcome_for_the_recording(match))
    for number, seat in enumerate(match.seats):
        if match.origin.is_paired and seat.person and can_be_played_against(match, number):
            yield partial(_record, match, number, seat.person, event.at)


def _outcome_for_the_recording(match: HostedMatch) -> RecordingOutcome:
    if match.winner is None:
        return RecordingOutcome.NO_RESULT
    return RecordingOutcome.WON if match.winner == RECORDED_SEAT else RecordingOutcome.LOST


async def _record(match: HostedMatch, seat: SeatNumber, owner: Person, at: int, connection: AsyncConnection) -> None:
    """With the rating from before this duel. The one after it would tell how the hunt went."""
    change = (await read_rating_changes(connection, match.id)).get(owner.id)
    rating = change.before if change else await lobby_rating(connection, owner.id)
    by_guest = owner.kind is not PlayerKind.DISCORD or match.origin is Origin.LOBBY_AS_A_GUEST
    digest = await lobby_digest(connection, owner.id)
    await stored.store_recording(connection, RecordingRow(match.id, seat, owner.id, digest, rating, by_guest, at))
