"""Lets a server's admins look at the games that a member finished there."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.errors import NotNow
from bot.game.match.states import Status
from bot.game.match.view import MatchView, view_of
from bot.game.standings.ranked import Unranked, why_practice
from bot.i18n.messages import Message
from bot.service.core.actor import Snapshot, Style
from bot.service.core.attempt import UseCases
from bot.service.core.errors import NoGame
from bot.service.core.hosted import hosted_history
from bot.service.core.periods import DAY_S
from bot.service.training.coach import Reviewed
from bot.service.training.review_summary import ReviewSummary
from bot.service.training.reviews import Reviews
from db.daily.days import days_in_play
from db.play.history import finished_in_server

GAMES_PER_PAGE = 5


class MemberGame(NamedTuple):
    view: MatchView
    summary: ReviewSummary | None  # None if the member fired no shot, or the game is sealed.
    sealed: bool  # A daily board that the admin could still play.

    @property
    def too_lucky(self) -> bool:
        return why_practice(self.view) is Unranked.TOO_LUCKY


class GamesPage(NamedTuple):
    player_id: int
    games: list[MemberGame]
    number: int
    total: int  # Of games, on all pages.
    banned: bool


@dataclass(frozen=True, kw_only=True)
class MemberGames(UseCases):
    reviews: Reviews

    async def page(self, admin_id: int, guild_id: int, player_id: int, number: int = 1) -> GamesPage:
        ids, number, total = await finished_in_server(self.store.database, guild_id, player_id, number, GAMES_PER_PAGE)
        matches = [match for game_id in ids if (match := await self.store.load(game_id))]
        views = [view_of(match, match.seat_of(player_id)) for match in matches]
        sealed = await self._sealed_days(admin_id)
        open_games = [(view.id, view.seat) for view in views if view.day not in sealed]
        summaries = await self.reviews.summaries(open_games)
        games = [MemberGame(view, summaries.get((view.id, view.seat)), view.day in sealed) for view in views]
        return GamesPage(player_id, games, number, total, await self.store.servers.is_banned(guild_id, player_id))

    async def review(self, admin_id: int, guild_id: int, player_id: int, game_id: int) -> Reviewed:
        match = await self.store.load(game_id)
        is_theirs = match is not None and any(seat.player_id == player_id for seat in match.seats)
        if match is None or not is_theirs or match.guild_id != guild_id or match.status is not Status.FINISHED:
            raise NoGame(Message("That game is no longer among this member's games here."))
        if match.day in await self._sealed_days(admin_id):
            raise NotNow(Message("This daily board is still being played, so its review is closed."))
        history = hosted_history(match, match.seat_of(player_id))
        review = await self.reviews.of_history(history, admin_id)
        return Reviewed(Snapshot(history.view, Style.TEXT), review)

    async def _sealed_days(self, admin_id: int) -> set[int]:
        """A review says where the hits were."""
        return {self.store.now() // DAY_S, *await days_in_play(self.store.database, admin_id)}
