"""Updates ratings, inside the transaction that ends the duel."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.engine import upsert
from db.records import RatedDuel, Skill
from db.tables import boards, games, ratings


async def store_rating(connection: AsyncConnection, duel: RatedDuel, season: int) -> None:
    pair = duel.winner_id, duel.loser_id
    scope = {"guild_id": duel.guild_id, "season": season}
    in_scope = [ratings.c[column] == value for column, value in scope.items()]
    unrated = scope | duel.initial._asdict() | {"duels": 0, "rated_at": duel.at}
    # Making sure that both rows exist lets them be locked, which orders two duels that end at once.
    await connection.execute(
        upsert(connection.dialect.name, ratings).on_conflict_do_nothing(),
        [unrated | {"player_id": player_id} for player_id in sorted(pair)],
    )
    current = sa.select(ratings.c.player_id, ratings.c.mu, ratings.c.sigma).where(
        *in_scope, ratings.c.player_id.in_(pair)
    )
    rows = await connection.execute(current.order_by(ratings.c.player_id).with_for_update())
    skills = {player_id: Skill(mu, sigma) for player_id, mu, sigma in rows}
    if await _rated_today(connection, duel) >= duel.daily_limit:
        return
    for player_id, skill in zip(pair, duel.rate(skills[duel.winner_id], skills[duel.loser_id]), strict=True):
        update = ratings.update().where(*in_scope, ratings.c.player_id == player_id)
        await connection.execute(update.values(**skill._asdict(), duels=ratings.c.duels + 1, rated_at=duel.at))
    await connection.execute(games.update().where(games.c.id == duel.game_id).values(rated=True))


async def _rated_today(connection: AsyncConnection, duel: RatedDuel) -> int:
    other = boards.alias()
    against_the_loser = sa.exists().where(other.c.game_id == games.c.id, other.c.player_id == duel.loser_id)
    query = (
        sa.select(sa.func.count())
        .select_from(boards.join(games))
        .where(boards.c.player_id == duel.winner_id, boards.c.ended_at >= duel.day_started_at)
        .where(games.c.rated, games.c.guild_id == duel.guild_id, against_the_loser)
    )
    return await connection.scalar(query) or 0
