"""Reads and stores ratings. Whether a duel is rated, and by how much, is for the service to say."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.play.tables import games, seats
from db.standings.records import RatedDuel, RatingChange, Skill
from db.standings.tables import rating_changes, ratings, seasons


async def read_skills(database: Database, guild_id: int, player_ids: Collection[int]) -> dict[int, Skill]:
    """In the current season, of those who have had a rated duel."""
    season = sa.select(sa.func.coalesce(sa.func.max(seasons.c.number), 1)).where(seasons.c.guild_id == guild_id)
    query = _skills(guild_id, season.scalar_subquery(), player_ids).where(ratings.c.duels > 0)
    async with database.read() as connection:
        return {player_id: Skill(mu, sigma) for player_id, mu, sigma in await connection.execute(query)}


async def lock_skills(connection: AsyncConnection, duel: RatedDuel, season: int) -> tuple[Skill, Skill]:
    """The winner's and the loser's. The lock orders two duels of one player that end at once."""
    pair = sorted((duel.winner_id, duel.loser_id))
    unrated = {"guild_id": duel.guild_id, "season": season, "duels": 0, "rated_at": duel.at} | duel.initial._asdict()
    # Only a row that exists can be locked.
    await connection.execute(
        upsert(connection.dialect.name, ratings).on_conflict_do_nothing(),
        [unrated | {"player_id": player_id} for player_id in pair],
    )
    query = _skills(duel.guild_id, season, pair).order_by(ratings.c.player_id).with_for_update()
    skills = {player_id: Skill(mu, sigma) for player_id, mu, sigma in await connection.execute(query)}
    return skills[duel.winner_id], skills[duel.loser_id]


async def store_skills(connection: AsyncConnection, duel: RatedDuel, season: int, skills: tuple[Skill, Skill]) -> None:
    """The winner's and the loser's after `duel`, which is marked as rated."""
    for player_id, skill in zip((duel.winner_id, duel.loser_id), skills, strict=True):
        own = ratings.c.guild_id == duel.guild_id, ratings.c.season == season, ratings.c.player_id == player_id
        update = ratings.update().where(*own).values(**skill._asdict(), duels=ratings.c.duels + 1, rated_at=duel.at)
        await connection.execute(update)
    await connection.execute(games.update().where(games.c.id == duel.game_id).values(rated=True))


async def rated_rivals(connection: AsyncConnection, player_id: int, since: int) -> list[tuple[int, int]]:
    """The server and the opponent of each of the player's rated duels since then."""
    rival = seats.alias()
    query = (
        sa.select(games.c.guild_id, rival.c.player_id)
        .select_from(seats.join(games).join(rival, rival.c.game_id == games.c.id))
        .where(seats.c.player_id == player_id, seats.c.ended_at >= since)
        .where(games.c.rated, rival.c.player_id != player_id)
    )
    return [(guild_id, rival_id) for guild_id, rival_id in await connection.execute(query)]


async def store_rating_changes(connection: AsyncConnection, game_id: int, changes: Mapping[int, RatingChange]) -> None:
    rows = [{"game_id": game_id, "player_id": player_id, **change._asdict()} for player_id, change in changes.items()]
    await connection.execute(rating_changes.insert(), rows)


async def read_rating_changes(database: Database, game_id: int) -> dict[int, RatingChange]:
    async with database.read() as connection:
        rows = await connection.execute(sa.select(rating_changes).where(rating_changes.c.game_id == game_id))
        return {row.player_id: RatingChange(row.before, row.after) for row in rows}


def _skills(
    guild_id: int, season: int | sa.ScalarSelect[int], player_ids: Collection[int]
) -> sa.Select[int, float, float]:
    row = ratings.c
    return sa.select(row.player_id, row.mu, row.sigma).where(
        row.guild_id == guild_id, row.season == season, row.player_id.in_(player_ids)
    )
