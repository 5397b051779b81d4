"""Reviews of finished games, each computed once. Whoever asks here decides who may see them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from bot.ai.coach.advice import Review
from bot.game.match.states import SeatNumber
from bot.game.match.view import History, history_of
from bot.service.core.store import Store
from bot.service.play.computer import ComputerPlayer
from bot.service.training.review_summary import ReviewSummary, review_as_text, review_from, summary_from
from bot.service.workers.lanes import Lane
from bot.service.workers.sizes import lane_for_whole_game
from db.training.reviews import offer_review, read_details, read_summaries

GameSeat = tuple[int, SeatNumber]  # A game's id, and who fired.


@dataclass(frozen=True)
class Reviews:
    """A request to compute one takes the `lane` given, or else the one that suits the game's size."""

    store: Store
    computer: ComputerPlayer

    async def of_history(self, history: History, asked_by: int | None = None, lane: Lane | None = None) -> Review:
        details = await read_details(self.store.database, history.view.id, history.view.seat)
        if details is None:
            _, details = await self._compute(history, asked_by, lane)
        return review_from(details)

    async def stored_summaries(self, wanted: Collection[GameSeat]) -> dict[GameSeat, ReviewSummary]:
        """One query, and nothing is computed."""
        stored = await read_summaries(self.store.database, {game_id for game_id, _ in wanted})
        return {key: summary_from(stored[key]) for key in wanted if key in stored}

    async def summaries(self, wanted: Collection[GameSeat], lane: Lane | None = None) -> dict[GameSeat, ReviewSummary]:
        """Computes the missing ones one by one, so it holds one place in a lane. Leaves out what cannot be reviewed."""
        found = await self.stored_summaries(wanted)
        for key in wanted:
            if key not in found and (history := await self._history(*key)):
                summary, _ = await self._compute(history, None, lane)
                found[key] = summary_from(summary)
        return found

    async def _history(self, game_id: int, seat: SeatNumber) -> History | None:
        match = await self.store.load(game_id)
        if match is None or not match.status.is_over or not match.game.charts[seat].fired:
            return None
        return history_of(match, seat)

    async def _compute(self, history: History, asked_by: int | None, lane: Lane | None) -> tuple[str, str]:
        view = history.view
        # The hits say all that a review needs to know of the fleet, which may still be hidden.
        work = partial(review_as_text, view.id, view.rules, view.target.chart.hits, history.volleys_by(view.seat))
        summary, details = await self.computer.workers.run(lane or lane_for_whole_game(view.rules), work, asked_by)
        await offer_review(self.store.database, view.id, view.seat, summary, details)
        return summary, details
