"""What came of a match that is over. Discord and the site each put it into their own words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.match.kinds import DAILY
from bot.game.training.achievements import Achievement
from bot.service.core.views import HostedView
from bot.service.daily.days import Daily, DailyResult
from bot.service.live.onlookers import Onlookers
from bot.service.standings.leaderboards import Standings
from bot.service.standings.profiles import Profiles
from bot.service.training.achievements import Achievements
from db.standings.records import RatingChange


class HeadToHead(NamedTuple):
    wins: int
    losses: int
    rival_name: str


class Result(NamedTuple):
    daily: DailyResult | None
    rating_changes: Mapping[int, RatingChange]  # By player.
    head_to_head: HeadToHead | None
    achievements: list[Achievement]  # The winner's new ones.
    offers_a_link: bool


@dataclass(frozen=True, slots=True)
class Results:
    daily: Daily
    standings: Standings
    profiles: Profiles
    achievements: Achievements
    onlookers: Onlookers

    async def of(self, view: HostedView, guild_id: int | None, *, with_head_to_head: bool = False) -> Result:
        """`guild_id` is the server where the player is looking, in which a daily board has its place."""
        return Result(
            daily=await self.daily.result(view, guild_id) if view.kind is DAILY else None,
            rating_changes=await self.standings.rating_changes(view.id) if view.kind.rated else {},
            head_to_head=await self._head_to_head(view) if with_head_to_head else None,
            achievements=await self.achievements.earned_in(view),
            offers_a_link=await self.onlookers.offers_a_link(view),
        )

    async def _head_to_head(self, view: HostedView) -> HeadToHead | None:
        player, rival = view.seats[view.seat].person, view.rival.person
        if player is None or rival is None or view.winner is None:
            return None
        wins, losses = await self.profiles.head_to_head(player.id, rival.id, as_strangers=view.from_lobby)
        return HeadToHead(wins, losses, rival.name)
