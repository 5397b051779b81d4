"""Hints, reviews and the history of finished games."""

from random import Random
from typing import NamedTuple

from bot.ai.advice import Advice, Review
from bot.ai.coach import advise, review
from bot.game.errors import NotNow
from bot.game.states import Status
from bot.game.view import History, history_of
from bot.service.actor import Actor, Snapshot, Style
from bot.service.errors import NoGame
from bot.service.session import Session, UseCases, use_case
from db.games import FinishedGame, finished_games

__all__ = ["Coach", "FinishedGame", "Hint", "Reviewed"]


class Hint(NamedTuple):
    snapshot: Snapshot
    advice: Advice


class Reviewed(NamedTuple):
    snapshot: Snapshot
    review: Review


class Coach(UseCases):
    @use_case
    async def hint(self, session: Session) -> Hint:
        match, seat = await session.own()
        marked, chart, size = match.take_hint(seat), match.game.charts[seat], match.game.volley_size(seat)
        advice = await self.computer.think(lambda: advise(chart, size, self.computer.rng))
        return Hint(await session.save((match, marked)), advice)

    async def finished(self, actor: Actor, limit: int) -> list[FinishedGame]:
        return await finished_games(self.store.database, actor.id, limit)

    @use_case
    async def history(self, session: Session, game_id: int | None) -> tuple[History, Style]:
        """Of the game named, or else of the actor's last finished one."""
        if game_id is None:
            if not (latest := await self.finished(session.actor, 1)):
                raise NoGame("You have no finished game yet. Start one with `/start`.")
            game_id = latest[0].id
        match, seat = await session.own(game_id)
        if match.status is not Status.FINISHED:
            raise NotNow("That game has no result to look back on.")
        return history_of(match, seat), Style(session.profile.style)

    async def review(self, actor: Actor, game_id: int | None = None) -> Reviewed:
        history, style = await self.history(actor, game_id)
        view, volleys = history.view, history.volleys_by(history.view.seat)
        if not volleys:
            raise NotNow("You fired no shot in that game, so there is nothing to review.")
        # Seeded by the game, so that chances which are estimated come out the same each time.
        reviewed = await self.computer.ponder(
            actor.id, lambda: review(view.rules, view.target.ships, volleys, Random(view.id))
        )
        return Reviewed(Snapshot(view, style), reviewed)
