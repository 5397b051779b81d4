"""What a player's recent standard games say about them. The work is the same after 20 games as after 5,000."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from bot.ai.learning.insights import Knowledge, knowledge_of
from bot.game.board.rules import STANDARD
from bot.game.match.states import SeatNumber
from bot.service.core.actor import Actor, Style
from bot.service.core.attempt import Attempt, UseCases
from bot.service.core.hosted import HostedMatch
from bot.service.core.mapping import STANDARD_BOARD, STANDARD_GAMES, layout_from
from bot.service.play.computer import FLEETS_LEARNT_FROM
from bot.service.training.estimates import added_up, estimate_summaries
from bot.service.training.review_summary import Phase, ReviewSummary
from bot.service.training.reviews import Reviews
from bot.service.workers.lanes import Lane
from db.play.games import past_fleets
from db.play.history import recent_unhinted_games

RECENT_GAMES, FEWEST_GAMES = 20, 3
FEWEST_SHOTS = 10  # A game that was left sooner says little.
MOST_SHOTS_ESTIMATED = 800  # So that the answer takes under a second.
HARDLY_ANY_SHOTS = 1.5  # Wasted in a game.


class Practice(Enum):
    HUNTING = auto()
    FINISHING = auto()
    NOTHING = auto()


class RecentGame(NamedTuple):
    guesses: int
    sank_all: bool  # Otherwise the game ended first, and its guesses are no score.
    summary: ReviewSummary


class Form(NamedTuple):
    games: list[RecentGame]  # Oldest first.

    @property
    def is_enough(self) -> bool:
        return len(self.games) >= FEWEST_GAMES

    @property
    def skill(self) -> float:
        return sum(game.summary.skill for game in self.games) / len(self.games)

    @property
    def guesses(self) -> float | None:
        scores = [game.guesses for game in self.games if game.sank_all]
        return sum(scores) / len(scores) if scores else None

    @property
    def hunting(self) -> Phase:
        return added_up([game.summary.hunting for game in self.games])

    @property
    def finishing(self) -> Phase:
        return added_up([game.summary.finishing for game in self.games])

    def wasted_shots(self, phase: Phase) -> float:
        """In one game: how many fewer shots would have expected as many hits, had each taken the best chance."""
        return phase.shots * (1 - efficiency(phase)) / len(self.games)

    @property
    def practice(self) -> Practice:
        hunting, finishing = self.wasted_shots(self.hunting), self.wasted_shots(self.finishing)
        if max(hunting, finishing) < HARDLY_ANY_SHOTS:
            return Practice.NOTHING
        return Practice.HUNTING if hunting > finishing else Practice.FINISHING


class Hiding(NamedTuple):
    fleets: int
    knowledge: Knowledge | None  # None while there are too few fleets.
    style: Style


def efficiency(phase: Phase) -> float:
    """The share of the best chances that the shots had."""
    return phase.expected_hits / phase.possible_hits if phase.shots else 1.0


def _newest_that_fit(played: Sequence[tuple[HostedMatch, SeatNumber]]) -> list[tuple[HostedMatch, SeatNumber]]:
    totals = accumulate(match.game.charts[seat].fired.bit_count() for match, seat in played)
    return [game for game, shots in zip(played, totals, strict=True) if shots <= MOST_SHOTS_ESTIMATED]


@dataclass(frozen=True, kw_only=True)
class Insights(UseCases):
    reviews: Reviews

    async def form(self, actor: Actor) -> Form:
        """A game's stored review is used if it has one. Reviewing 20 would take too long, so others are estimated."""
        played = await self._recent(actor.id, RECENT_GAMES)
        stored = await self.reviews.stored_summaries([(match.id, seat) for match, seat in played])
        unreviewed = [(match, seat) for match, seat in played if (match.id, seat) not in stored]
        summaries = {game_id: summary for (game_id, _), summary in stored.items()}
        summaries |= await self._estimate(actor.id, _newest_that_fit(unreviewed))
        games = []
        for match, seat in reversed(played):
            chart = match.game.charts[seat]
            if match.id in summaries:
                games.append(RecentGame(chart.fired.bit_count(), not chart.afloat, summaries[match.id]))
        return Form(games)

    async def hiding(self, actor: Actor) -> Hiding:
        """From the same fleets that the expert learns from."""
        fleets = await past_fleets(self.store.database, actor.id, STANDARD_BOARD, FLEETS_LEARNT_FROM)
        knowledge = None
        if len(fleets) >= FEWEST_GAMES:
            layouts = [layout_from(STANDARD.grid, fleet) for fleet in fleets]
            latest = await self.store.load(fleets[0][0]["game_id"])
            arranged = latest is not None and latest.seats[fleets[0][0]["seat"]].arranged
            work = partial(knowledge_of, STANDARD, layouts, arranged=arranged)
            knowledge = await self.computer.workers.run(Lane.QUICK, work)
        attempt = await Attempt.open(self.store, actor)
        return Hiding(len(fleets), knowledge, attempt.style)

    async def _recent(self, player_id: int, limit: int) -> list[tuple[HostedMatch, SeatNumber]]:
        found = await recent_unhinted_games(self.store.database, player_id, STANDARD_GAMES, FEWEST_SHOTS, limit)
        matches = await asyncio.gather(*(self.store.load(game_id) for game_id, _ in found))
        return [(match, seat) for match, (_, seat) in zip(matches, found, strict=True) if match]

    async def _estimate(
        self, player_id: int, played: Sequence[tuple[HostedMatch, SeatNumber]]
    ) -> dict[int, ReviewSummary]:
        if not played:
            return {}
        games = [
            (match.game.charts[seat], [volley.cells[0] for volley in match.game.volleys if volley.seat == seat])
            for match, seat in played
        ]
        estimates = await self.computer.workers.run(Lane.SMALL, partial(estimate_summaries, games), player_id)
        return {match.id: estimate for (match, _), estimate in zip(played, estimates, strict=True)}
