"""A review's costliest shots as puzzles. They are unrated, and may be tried any number of times."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.ai.coach.advice import ReviewedShot
from bot.ai.puzzles.solution import Solution, solve
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, mask_of
from bot.game.errors import NotNow
from bot.game.match.view import History
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Style
from bot.service.core.attempt import UseCases
from bot.service.training.coach import Coach
from bot.service.training.puzzles import read_answer
from bot.service.workers.sizes import lane_for_hint
from db.training.solvers import read_open_retry, store_open_retry

AS_GOOD = 0.01  # These positions have no margin, and nobody can tell chances this close apart.


class Retry(NamedTuple):
    game_id: int
    number: int  # From 1 for the costliest shot.
    out_of: int
    shot: ReviewedShot  # As it was fired in the game.
    chart: Chart  # As it was before that.
    style: Style


class RetryVerdict(NamedTuple):
    retry: Retry
    solution: Solution
    cell: Cell | None  # None if the player asked to be shown.


@dataclass(frozen=True, kw_only=True)
class Retries(UseCases):
    coach: Coach

    async def show(self, actor: Actor, game_id: int, number: int) -> Retry:
        history, style = await self.coach.history(actor, game_id)
        costliest = (await self.coach.reviews.of_history(history, actor.id)).costliest
        if not 1 <= number <= len(costliest):
            raise NotNow(Message("That game has no such shot to retry."))
        shot = costliest[number - 1]
        return Retry(game_id, number, len(costliest), shot, _chart_before(history, shot.cell), style)

    async def open(self, actor: Actor, game_id: int, number: int) -> Retry:
        """Typed answers are for this shot from now on, so that none is taken for a try at a rated puzzle."""
        retry = await self.show(actor, game_id, number)
        async with self.store.database.write() as connection:
            await store_open_retry(connection, actor.id, game_id, number)
        return retry

    async def last_opened(self, actor: Actor) -> tuple[int, int] | None:
        """A game and a number, unless the player has turned to a rated puzzle since."""
        async with self.store.database.read() as connection:
            return await read_open_retry(connection, actor.id)

    async def answer(self, actor: Actor, game_id: int, number: int, answer: Cell | str | None) -> RetryVerdict:
        retry = await self.show(actor, game_id, number)
        cell = None if answer is None else read_answer(retry.chart, answer)
        tolerance = min(AS_GOOD, retry.shot.cost / 2)  # The shot that the review faulted is never right.
        solution = await self.computer.workers.run(
            lane_for_hint(retry.chart.rules), partial(solve, retry.chart, tolerance)
        )
        return RetryVerdict(retry, solution, cell)


def _chart_before(history: History, cell: Cell) -> Chart:
    """What the player knew when they fired the volley that held `cell`."""
    final, fired = history.view.target.chart, 0
    for volley in history.volleys_by(history.view.seat):
        if cell in volley:
            break
        fired |= mask_of(volley)
    return Chart(final.rules, tuple(hits & fired for hits in final.hits), final.misses & fired)
