"""Hints, reviews and the history of finished games."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.ai.coach.advice import Advice, Review
from bot.game.board.chart import Chart
from bot.game.board.grid import mask_of
from bot.game.errors import NextStep, NotNow
from bot.game.match.view import History
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Snapshot, Style
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.errors import NoGame
from bot.service.core.hosted import hosted_history
from bot.service.core.views import HostedHistory
from bot.service.play.choosing import HINTING
from bot.service.play.computer import ComputerPlayer
from bot.service.training.reviews import Reviews
from db.play.games import finished_games
from db.play.records import FinishedGame

BETWEEN_HISTORIES_S = 0.1  # The largest takes a few hundredths of a second to read.


class Hint(NamedTuple):
    snapshot: Snapshot
    advice: Advice


class Reviewed(NamedTuple):
    snapshot: Snapshot
    review: Review


@dataclass(frozen=True, kw_only=True)
class Coach(UseCases):
    reviews: Reviews

    @use_case
    async def hint(self, attempt: Attempt, game_id: int | None = None) -> Hint:
        match, seat = await attempt.own(game_id, HINTING)
        marked, chart, size = match.take_hint(seat), match.game.charts[seat], match.game.volley_size(seat)
        advice = await self.computer.advise(chart, size)
        return Hint(await attempt.save((match, marked)), advice)

    async def finished(self, actor: Actor, limit: int) -> list[FinishedGame]:
        return await finished_games(self.store.database, actor.id, limit)

    @use_case
    async def history(self, attempt: Attempt, game_id: int | None) -> tuple[HostedHistory, Style]:
        """Of the game named, or else of the actor's last finished one."""
        if game_id is None:
            if not (latest := await self.finished(attempt.actor, 1)):
                raise NoGame(Message("You have no finished game yet."), NextStep.START_GAME)
            game_id = latest[0].id
        await self.computer.workers.whole_games.enter(BETWEEN_HISTORIES_S)
        match, seat = await attempt.own(game_id)
        match.check_reviewable()
        return hosted_history(match, seat, self.store.now()), attempt.style

    async def review(self, actor: Actor, game_id: int | None = None) -> Reviewed:
        history, style = await self.history(actor, game_id)
        if not history.volleys_by(history.view.seat):
            raise NotNow(Message("You fired no shot in that game, so there is nothing to review."))
        return Reviewed(Snapshot(history.view, style), await self.reviews.of_history(history, actor.id))


async def chances_before(computer: ComputerPlayer, history: History, volley: int) -> tuple[float, ...]:
    """Each cell's chance of a hit, as the player could have known it before their volley of that number, from 0."""
    view = history.view
    volleys = history.volleys_by(view.seat)
    earlier = volleys[: min(volley, len(volleys) - 1)]
    fired, last = mask_of(cell for cells in earlier for cell in cells), view.target.chart
    chart = Chart(view.rules, tuple(hits & fired for hits in last.hits), last.misses & fired)
    return (await computer.advise(chart, 1)).chances
