"""Leaderboards and personal records."""

from collections.abc import AsyncGenerator
from enum import StrEnum
from typing import NamedTuple

from bot.game.board.rules import Opponent
from bot.game.daily.streaks import current_streak
from bot.game.errors import IncorrectInput
from bot.game.training.puzzles import TRIES_TO_BE_RANKED
from bot.i18n.messages import Message
from bot.service.core.attempt import UseCases
from bot.service.core.periods import Period
from bot.service.core.views import HostedView
from bot.service.standings.ratings import Stakes, stakes_of
from db.daily.days import read_solves
from db.standings import rankings as standings
from db.standings.members import read_members
from db.standings.puzzle_standings import by_puzzle_rating
from db.standings.rankings import Ranking
from db.standings.ratings import read_rating_changes
from db.standings.records import ANYONE, MemberRecord, Page, Ranked, RatingChange, Totals

PAGE_SIZE = 10


class View(StrEnum):
    WINS = "wins"
    SHOTS = "shots"
    RATING = "rating"
    DAILY = "daily"
    PUZZLES = "puzzles"


class LeaderboardQuery(NamedTuple):
    view: View = View.WINS
    opponent: str = ANYONE
    period: Period | None = None  # Default: today for the current daily board, otherwise all time.
    season: int | None = None  # Default: the current one.
    standard: bool | None = None  # Count the standard board only. Default: as the server has set.


class Leaderboard(NamedTuple):
    question: LeaderboardQuery  # With its defaults filled in.
    page: Page


class Stats(NamedTuple):
    overall: Totals
    by_opponent: dict[str, Totals]
    daily_streak: int
    by_wins: Ranked | None
    by_rating: Ranked | None


class Standings(UseCases):
    async def season(self, guild_id: int) -> int:
        return await standings.current_season(self.store.database, guild_id)

    async def leaderboard(
        self, guild_id: int, player_id: int, question: LeaderboardQuery, page: int = 1
    ) -> Leaderboard:
        if question.opponent != ANYONE and question.view not in (View.WINS, View.SHOTS):
            raise IncorrectInput(Message("`opponent` narrows only the `wins` and `shots` views."))
        season = await self._existing_season(guild_id, question.season)
        today_by_default = question.view is View.DAILY and question.season is None
        period = question.period or (Period.DAY if today_by_default else Period.ALL)
        standard = await self._standard_only(guild_id) if question.standard is None else question.standard
        query = question._replace(period=period, season=season, standard=standard)
        ranking = self._ranking(guild_id, query)
        return Leaderboard(query, await standings.read_page(self.store.database, ranking, page, PAGE_SIZE, player_id))

    async def everyone(self, guild_id: int, season: int | None) -> tuple[int, AsyncGenerator[list[MemberRecord], None]]:
        """A season's number, and its players by wins, in batches. Close those, since they hold a connection."""
        season, standard = await self._existing_season(guild_id, season), await self._standard_only(guild_id)
        return season, read_members(self.store.database, guild_id, season, standard=standard)

    async def stats(self, guild_id: int | None, player_id: int) -> Stats:
        """Records span all seasons; places are in the current one."""
        database = self.store.database
        by_opponent = await standings.read_lifetime(database, guild_id, player_id)
        async with database.read() as connection:
            streak = current_streak(await read_solves(connection, player_id), self.store.now())
        by_wins = by_rating = None
        if guild_id:
            query = LeaderboardQuery(season=await self.season(guild_id), standard=await self._standard_only(guild_id))
            by_wins, by_rating = [
                await standings.read_place(database, self._ranking(guild_id, query._replace(view=view)), player_id)
                for view in (View.WINS, View.RATING)
            ]
        return Stats(by_opponent.pop(ANYONE, Totals()), by_opponent, streak, by_wins, by_rating)

    async def stakes(self, view: HostedView) -> Stakes:
        async with self.store.database.read() as connection:
            return await stakes_of(connection, view, self.store.now())

    async def rating_changes(self, game_id: int) -> dict[int, RatingChange]:
        """By player. Empty unless the game was a rated duel."""
        async with self.store.database.read() as connection:
            return await read_rating_changes(connection, game_id)

    async def _standard_only(self, guild_id: int) -> bool:
        return (await self.store.servers.settings(guild_id)).standard_only

    async def _existing_season(self, guild_id: int, asked: int | None) -> int:
        current = await self.season(guild_id)
        if asked is not None and not 1 <= asked <= current:
            raise IncorrectInput(
                Message(
                    "there is no season {asked} here. This server is in season {current}.", asked=asked, current=current
                )
            )
        return asked or current

    def _ranking(self, guild_id: int, query: LeaderboardQuery) -> Ranking:
        """Only the ranking by wins depends on `standard`: the others count no other board anyway."""
        now, period, season = self.store.now(), query.period or Period.ALL, query.season or 1
        match query.view:
            case View.WINS:
                return standings.by_wins(guild_id, season, period.key(now), query.opponent, bool(query.standard))
            case View.SHOTS:
                return standings.by_best_game(guild_id, season, period.key(now), query.opponent)
            case View.RATING:
                return standings.by_rating(guild_id, season, period.start(now))
            case View.DAILY:
                return standings.by_wins_then_guesses(guild_id, season, period.key(now), Opponent.DAILY)
            case View.PUZZLES:
                return by_puzzle_rating(guild_id, season, period.start(now), TRIES_TO_BE_RANKED)
