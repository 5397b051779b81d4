"""Reads and stores ratings. Whether a duel is rated, and by how much, is for the service to say."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.lobby.tables import recorded_duels
from db.play.tables import games, seats
from db.standings.records import HOST, RatedDuel, RatingChange, Skill
from db.standings.results import current_seasons
from db.standings.tables import rating_changes, ratings, seasons


async def read_skills(connection: AsyncConnection, guild_id: int, player_ids: Collection[int]) -> dict[int, Skill]:
    """In the current season, of those who have had a rated duel."""
    season = (await current_seasons(connection, {guild_id}))[guild_id]
    query = _skills(guild_id, season, player_ids).where(ratings.c.duels > 0)
    return {player_id: Skill(*skill) for player_id, *skill in await connection.execute(query)}


async def rated_in_this_season(connection: AsyncConnection, guild_id: int, player_id: int) -> sa.Select[int]:
    """The ids of the player's rated duels."""
    began_at = await connection.scalar(sa.select(sa.func.max(seasons.c.started_at)).filter_by(guild_id=guild_id))
    theirs = seats.c.player_id == player_id, seats.c.ended_at >= (began_at or 0), games.c.rated
    return sa.select(games.c.id).join(seats).where(*theirs, sa.func.coalesce(games.c.guild_id, HOST) == guild_id)


async def take_back_gains(connection: AsyncConnection, guild_id: int, giver_id: int, *, undo: bool = False) -> None:
    """What others gained this season from duels against one player."""
    change, season = rating_changes.c, (await current_seasons(connection, {guild_id}))[guild_id]
    given_in: sa.ColumnElement[bool] = change.game_id.in_(await rated_in_this_season(connection, guild_id, giver_id))
    if guild_id == HOST:
        given_in |= change.game_id.in_(sa.select(recorded_duels.c.game_id).filter_by(owner_id=giver_id))
    gains = rating_changes.update().where(given_in)
    gains = gains.where(change.player_id != giver_id, change.after > change.before, change.taken_back == undo)
    marked = gains.values(taken_back=not undo).returning(change.player_id, change.after - change.before)
    moves: Counter[int] = Counter()
    for player_id, gain in await connection.execute(marked):
        moves[player_id] += gain if undo else -gain
    if moves:
        own = ratings.c.guild_id == guild_id, ratings.c.season == season, ratings.c.player_id == sa.bindparam("rival")
        moved = ratings.update().where(*own).values(mu=ratings.c.mu + sa.bindparam("by"))
        await connection.execute(moved, [{"rival": rival, "by": by} for rival, by in sorted(moves.items())])


async def lock_skills(connection: AsyncConnection, duel: RatedDuel, season: int, first: Skill) -> list[Skill]:
    """The lock orders two duels of one player that end at once."""
    player_ids = sorted(duel.player_ids)
    unrated = {"guild_id": duel.guild_id, "season": season, "rated_at": duel.at} | first._asdict()
    # Only a row that exists can be locked.
    await connection.execute(
        upsert(connection.dialect.name, ratings).on_conflict_do_nothing(),
        [unrated | {"player_id": player_id} for player_id in player_ids],
    )
    query = _skills(duel.guild_id, season, player_ids).order_by(ratings.c.player_id).with_for_update()
    skills = {player_id: Skill(*skill) for player_id, *skill in await connection.execute(query)}
    return [skills[player_id] for player_id in duel.player_ids]


async def store_skills(connection: AsyncConnection, duel: RatedDuel, season: int, skills: Sequence[Skill]) -> None:
    """Its players' after `duel`, which is marked as rated."""
    for player_id, skill in zip(duel.player_ids, skills, strict=True):
        own = ratings.c.guild_id == duel.guild_id, ratings.c.season == season, ratings.c.player_id == player_id
        await connection.execute(ratings.update().where(*own).values(**skill._asdict(), rated_at=duel.at))
    await connection.execute(games.update().where(games.c.id == duel.game_id).values(rated=True))


async def rated_rivals(connection: AsyncConnection, player_id: int, since: int) -> list[int]:
    """The opponent of each of the player's rated duels since then, wherever it was."""
    rival = seats.alias()
    query = (
        sa.select(rival.c.player_id)
        .select_from(seats.join(games).join(rival, rival.c.game_id == games.c.id))
        .where(seats.c.player_id == player_id, seats.c.ended_at >= since)
        .where(games.c.rated, rival.c.player_id != player_id)
    )
    return list(await connection.scalars(query))


async def store_rating_changes(connection: AsyncConnection, game_id: int, changes: Mapping[int, RatingChange]) -> None:
    rows = [{"game_id": game_id, "player_id": player_id, **change._asdict()} for player_id, change in changes.items()]
    await connection.execute(rating_changes.insert(), rows)


async def read_rating_changes(connection: AsyncConnection, game_id: int) -> dict[int, RatingChange]:
    rows = await connection.execute(sa.select(rating_changes).where(rating_changes.c.game_id == game_id))
    return {row.player_id: RatingChange(row.before, row.after) for row in rows}


def _skills(guild_id: int, season: int, player_ids: Collection[int]) -> sa.Select[*tuple[Any, ...]]:
    row = ratings.c
    own = row.guild_id == guild_id, row.season == season, row.player_id.in_(player_ids)
    return sa.select(*row["player_id", *Skill._fields]).where(*own)


async def rating_history(database: Database, guild_id: int, player_id: int, limit: int) -> list[RatingChange]:
    """The latest, oldest first."""
    change = rating_changes.c
    query = sa.select(change.before, change.after).join(games).where(change.player_id == player_id)
    query = query.join(seats, sa.and_(seats.c.game_id == games.c.id, seats.c.player_id == player_id))
    query = query.where(sa.func.coalesce(games.c.guild_id, HOST) == guild_id).order_by(seats.c.ended_at.desc())
    return [RatingChange(*row) for row in reversed(await database.fetch(query.limit(limit), {}))]
