"""What follows a party's moves: its public message, the notices of slow rounds, and tidying up."""

from collections.abc import Iterator
from functools import partial

from bot.game.match.states import Status, Visibility
from bot.game.party.round_time import SLOW_ROUND_S
from bot.service.core.hosted import HostedParty
from bot.service.core.match_events import Changed
from bot.service.core.periods import DAY_S
from bot.service.core.store import Store
from bot.service.live.calls import Recipients, how_to_call
from bot.service.live.public_boards import board_job
from bot.service.live.watchers import Watchers
from db.core.records import Job
from db.party.parties import delete_unless_fired_in

PARTY_NOTICE_JOB, DELETE_PARTY_JOB = "party notice", "delete party"
REDRAW_EVERY_S = 2  # Discord allows a channel about one edit a second, and other games need some.
NOTICE_AFTER_S = 25


def party_board_job(party: HostedParty, now: int, post_in: int | None = None) -> Job:
    """Due at the next of evenly spaced times, so that a stream of picks cannot put it off for ever."""
    due_at = now if post_in else now - now % REDRAW_EVERY_S + REDRAW_EVERY_S
    return board_job(party.id, party.guild_id, due_at, post_in)


class PartyUpkeep:
    def __init__(self, store: Store, watchers: Watchers) -> None:
        self._store, self._watchers = store, watchers

    async def whom_to_call(self, party_id: int) -> Recipients:
        """Those who have yet to pick, or at the end everybody, unless they are looking at it."""
        if (party := await self._store.load_party(party_id)) is None:
            return await how_to_call(self._store, [])
        seats = party.people if party.status.is_over else sorted(party.awaited)
        people = [person for seat in seats if seat not in party.invited and (person := party.seats[seat].person)]
        away = [person.id for person in people if not await self._watchers.is_watching(person.id, party.id)]
        return await how_to_call(self._store, away)

    async def delete(self, job: Job) -> None:
        await self._store.save_side_effects([partial(delete_unless_fired_in, game_id=int(job.key))])


def plan_party_jobs(event: Changed[HostedParty]) -> Iterator[Job]:
    party = event.game
    if party.status is Status.VOID:
        yield Job(DELETE_PARTY_JOB, str(party.id), event.at + DAY_S, game_id=party.id)
    if event.before is None or Visibility.AUDIENCE not in party.visibility:
        return
    yield party_board_job(party, event.at)
    if party.is_new_round(event.before) and party.clock.turn_s >= SLOW_ROUND_S and party.status is not Status.VOID:
        due_at, payload = event.at + NOTICE_AFTER_S, {"moment": party.progress, "at": event.at}
        yield Job(PARTY_NOTICE_JOB, str(party.id), due_at, party.guild_id, payload, game_id=party.id)
