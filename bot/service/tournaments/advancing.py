"""Moves a tournament on. Every step is one transaction under the tournament's version, and any may be repeated."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace

from bot.game.errors import Refusal
from bot.game.match.kinds import KNOCKOUT
from bot.game.match.states import Ending, Person
from bot.game.tournaments import series as editions
from bot.game.tournaments.knockout import Bracket
from bot.game.tournaments.tournament import Stage, Tournament
from bot.service.core.attempt import UseCases
from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.hosted import HostedMatch
from bot.service.core.match_events import Ended, Event
from bot.service.core.views import Channel
from bot.service.tournaments.jobs import advance_job
from bot.service.tournaments.pairing import Pairing
from bot.service.tournaments.storing import NoTournament, load, opening, ratings_in, saving, without_the_banned
from db.core.records import Job

TRY_AGAIN_S = 30
MANY_ENTRANTS, PAUSE_S = 100, 0.02

OpenThread = Callable[[Tournament, int], Awaitable[int | None]]
"""Makes a place for that pairing, and returns its id. None plays it in the tournament's channel."""

log = logging.getLogger(__name__)


async def _no_thread(tournament: Tournament, number: int) -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Referee(UseCases):
    pairing: Pairing

    async def advance(self, job: Job, open_thread: OpenThread = _no_thread) -> int | None:
        """The tournament's job. Returns when time alone next changes it."""

        async def attempt() -> int | None:
            tournament = await self._settle(await load(self.store, int(job.key)))
            await self._end_needless_games(tournament)
            await self._begin_games(tournament, open_thread)
            return tournament.due_at

        try:
            return await retry_on_conflict("Moving a tournament on", attempt)
        except NoTournament:
            return None
        except Refusal as refusal:  # The scheduler would give up, and nothing else would move the tournament on.
            log.warning("A tournament must wait: %s", refusal)
            return self.store.now() + TRY_AGAIN_S

    async def _settle(self, before: Tournament) -> Tournament:
        after, now = await without_the_banned(self.store, before), self.store.now()
        if after.stage is Stage.OPEN:
            after = after.on_the_clock(await ratings_in(self.store, after), now)
        if after.stage is Stage.RUNNING and after.bracket:
            # Before the bracket lets go of a game, or a kill could leave that game running for ever.
            await self._end_needless_games(after)
            after = replace(after, bracket=await self._with_results(after.bracket))
        if after.is_past_deadline(now):
            await _let_replies_through(after)
        after = after.settled(now)
        if after == before:
            return before
        following = None
        if after.stage.is_over and not before.stage.is_over:
            await _let_replies_through(after)
            after = editions.with_turnout_noted(after)
            following = editions.next_edition(after, self.store.new_id, now)
            await _let_replies_through(after)
        # One transaction, under this one's version, so the next is opened exactly once.
        await self.store.save_side_effects(
            [*saving(before, after, now), *(opening(following, now) if following else ())]
        )
        return replace(after, version=before.version + 1)

    async def _with_results(self, bracket: Bracket) -> Bracket:
        playing = {number: series.game_id for number, series in bracket.series.items() if series.game_id}
        for number, match in zip(playing, await asyncio.gather(*map(self.store.load, playing.values())), strict=True):
            if match is None:  # It had no result, and has been pruned or erased.
                bracket = bracket.with_series(number, game_id=None)
            elif match.ending:
                bracket = bracket.after_game(number, match.ending, match.winner, bool(match.game.volleys))
        return bracket

    async def _end_needless_games(self, tournament: Tournament) -> None:
        """Those of players who are out, and all that are left once it is over. They count for nobody."""
        ending = Ending.TIMED_OUT if tournament.stage is Stage.FINISHED else Ending.BY_ADMIN

        def end(match: HostedMatch) -> HostedMatch:
            return match if match.status.is_over else match.end(ending, None, self.store.now())

        for game_id in _needless_games(tournament):
            await self.store.revise(game_id, end)

    async def _begin_games(self, tournament: Tournament, open_thread: OpenThread) -> None:
        if tournament.stage is not Stage.RUNNING or (bracket := tournament.bracket) is None:
            return
        for number in bracket.under_way():
            if bracket.series[number].game_id is None:
                place = bracket.series[number].channel_id or await open_thread(tournament, number)
                game_id, channel_id = self.store.new_id(), place or tournament.channel_id
                bracket = bracket.with_series(number, game_id=game_id, channel_id=channel_id)
                tournament = await self._begin_game(tournament, bracket, number, game_id)

    async def _begin_game(self, before: Tournament, bracket: Bracket, number: int, game_id: int) -> Tournament:
        """The game and the bracket that names it are stored together, so neither exists without the other."""
        after, plan, channel_id = replace(before, bracket=bracket), before.plan, bracket.series[number].channel_id
        upper, lower = (
            Person(entrant.player_id or 0, entrant.name) for entrant in map(before.seeded, bracket.rivals(number))
        )
        first, also = bracket.first_to_fire(number), saving(before, after, self.store.now())
        channel = Channel(channel_id or before.channel_id, before.guild_id)
        await self.pairing.duel(
            game_id, before.id, plan.rules, plan.turn_s, (upper, lower), channel, first, also, plan.pace
        )
        return replace(after, version=before.version + 1)


async def _let_replies_through(tournament: Tournament) -> None:
    """Between the steps of a large ending, so that no reply waits for all of them."""
    if len(tournament.entrants) > MANY_ENTRANTS:
        await asyncio.sleep(PAUSE_S)


def _needless_games(tournament: Tournament) -> Iterator[int]:
    is_over = tournament.stage.is_over
    yield from (each.game_id for each in tournament.entrants if each.game_id and (is_over or each.is_out))
    if bracket := tournament.bracket:
        for number, series in bracket.series.items():
            if series.game_id and (is_over or any(tournament.seeded(seed).is_out for seed in bracket.rivals(number))):
                yield series.game_id


def advance_when_a_duel_ends(event: Event) -> Iterator[Job]:
    if isinstance(event, Ended) and event.match.kind is KNOCKOUT and event.match.tournament_id:
        yield advance_job(event.match.tournament_id, event.match.guild_id, event.at)
