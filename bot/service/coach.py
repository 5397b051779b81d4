"""Hints, reviews and the history of finished games."""

from typing import NamedTuple

from bot.ai.advice import Advice, Review
from bot.game.errors import NextStep, NotNow
from bot.game.states import Status
from bot.game.view import History, history_of
from bot.i18n import Message
from bot.service.actor import Actor, Snapshot, Style
from bot.service.choosing import HINTING
from bot.service.errors import NoGame
from bot.service.reviews import Reviews
from bot.service.session import Session, UseCases, use_case
from db.games import FinishedGame, finished_games

__all__ = ["Coach", "FinishedGame", "Hint", "Reviewed"]

BETWEEN_HISTORIES_S = 0.1  # The largest takes a few hundredths of a second to read.


class Hint(NamedTuple):
    snapshot: Snapshot
    advice: Advice


class Reviewed(NamedTuple):
    snapshot: Snapshot
    review: Review


class Coach(UseCases):
    @use_case
    async def hint(self, session: Session, game_id: int | None = None) -> Hint:
        match, seat = await session.own(game_id, HINTING)
        marked, chart, size = match.take_hint(seat), match.game.charts[seat], match.game.volley_size(seat)
        advice = await self.computer.advise(chart, size)
        return Hint(await session.save((match, marked)), advice)

    async def finished(self, actor: Actor, limit: int) -> list[FinishedGame]:
        return await finished_games(self.store.database, actor.id, limit)

    @use_case
    async def history(self, session: Session, game_id: int | None) -> tuple[History, Style]:
        """Of the game named, or else of the actor's last finished one."""
        if game_id is None:
            if not (latest := await self.finished(session.actor, 1)):
                raise NoGame(Message("You have no finished game yet."), NextStep.START_GAME)
            game_id = latest[0].id
        await self.computer.workers.whole_games.enter(BETWEEN_HISTORIES_S)
        match, seat = await session.own(game_id)
        if match.status is not Status.FINISHED:
            raise NotNow(Message("That game has no result to look back on."))
        return history_of(match, seat, self.store.now()), session.style

    async def review(self, actor: Actor, game_id: int | None = None) -> Reviewed:
        history, style = await self.history(actor, game_id)
        if not history.volleys_by(history.view.seat):
            raise NotNow(Message("You fired no shot in that game, so there is nothing to review."))
        return Reviewed(Snapshot(history.view, style), await self.reviews.of_history(history, actor.id))

    @property
    def reviews(self) -> Reviews:
        return Reviews(self.store, self.computer)
