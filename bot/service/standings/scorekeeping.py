"""Counts each finished match in the standings, in the transaction of the move that ends it."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.service.accounts.usage_marks import (
    EXPIRE_MARKS_JOB,
    expire_usage_marks,
    leave_usage_marks,
    rated_before_being_forgotten,
)
from bot.service.core.events import Consequence
from bot.service.core.hosted import HostedMatch
from bot.service.core.match_events import Ended, Event
from bot.service.core.store import Store
from bot.service.servers.bans import banned_among
from bot.service.standings.scoring import additions_of, counts_in_standings, rated_duel, rating_of
from db.standings.ratings import lock_skills, rated_rivals, store_rating_changes, store_skills
from db.standings.records import RatedDuel, RatingChange
from db.standings.results import add_to_totals, current_seasons


def start_keeping_score(store: Store) -> None:
    store.events.subscribe(_keep_score)
    store.events.subscribe(leave_usage_marks)
    store.scheduler.handle(EXPIRE_MARKS_JOB, partial(expire_usage_marks, store))


def _keep_score(event: Event) -> Iterator[Consequence]:
    if isinstance(event, Ended) and counts_in_standings(event.match):
        yield partial(_count, event.match)


async def _count(match: HostedMatch, connection: AsyncConnection) -> None:
    if match.guild_id is None:
        await add_to_totals(connection, additions_of(match, None, set()))
        return
    season = (await current_seasons(connection, {match.guild_id}))[match.guild_id]
    banned = await banned_among(connection, match.guild_id, (seat.player_id for seat in match.seats if seat.player_id))
    await add_to_totals(connection, additions_of(match, season, banned))
    if not banned and (duel := rated_duel(match)):
        await _rate(connection, duel, season)


async def _rate(connection: AsyncConnection, duel: RatedDuel, season: int) -> None:
    before = await lock_skills(connection, duel, season)
    if await _rated_today(connection, duel) >= duel.daily_limit:
        return
    after = duel.rate(*before)
    await store_skills(connection, duel, season, after)
    changes = {
        player_id: RatingChange(rating_of(old), rating_of(new))
        for player_id, old, new in zip((duel.winner_id, duel.loser_id), before, after, strict=True)
    }
    await store_rating_changes(connection, duel.game_id, changes)


async def _rated_today(connection: AsyncConnection, duel: RatedDuel) -> int:
    rivals = await rated_rivals(connection, duel.winner_id, duel.day_started_at)
    return rivals.count((duel.guild_id, duel.loser_id)) + await rated_before_being_forgotten(connection, duel)
