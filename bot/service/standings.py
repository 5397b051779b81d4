"""Leaderboards and personal records."""

from typing import NamedTuple

from bot.service.session import UseCases
from db import standings
from db.results import ALL_TIME, ANYONE
from db.standings import Page, Ranked, Totals

__all__ = ["PAGE_SIZE", "Page", "Ranked", "Standings", "Stats", "Totals"]

PAGE_SIZE = 10


class Stats(NamedTuple):
    overall: Totals
    by_opponent: dict[str, Totals]


class Standings(UseCases):
    async def leaderboard(self, guild_id: int, player_id: int, page: int) -> Page:
        season = await standings.current_season(self.store.database, guild_id)
        ranking = standings.by_wins(guild_id, season, ALL_TIME, ANYONE)
        return await standings.read_page(self.store.database, ranking, page, PAGE_SIZE, player_id)

    async def stats(self, guild_id: int | None, player_id: int) -> Stats:
        by_opponent = await standings.read_lifetime(self.store.database, guild_id, player_id)
        return Stats(by_opponent.pop(ANYONE, Totals()), by_opponent)
