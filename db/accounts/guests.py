"""Guests: finding those who have gone, and handing their games to the account that they sign in to."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.accounts.players import outdate_games
from db.accounts.tables import web_keys
from db.core.engine import Database, upsert
from db.lobby.tables import recorded_duels, recordings
from db.play.tables import games, players, seats
from db.standings.records import EVERYWHERE, LIFETIME
from db.standings.tables import standings
from db.training.tables import achievement_scans

_SUMS = ("wins", "practice_wins", "losses", "guesses", "hits", "winning_guesses")


async def guests_without_a_session(database: Database, now: int, limit: int) -> list[int]:
    has_session = sa.exists().where(web_keys.c.player_id == players.c.id, web_keys.c.expires_at > now)
    query = sa.select(players.c.id).where(sa.text("kind = 'guest'"), ~has_session).limit(limit)
    return [row.id for row in await database.fetch(query, {})]


async def hand_over(connection: AsyncConnection, guest_id: int, player_id: int, lobby_digest: str) -> None:
    """All but a game that both sit at, and a daily that both have tried."""
    own_recordings = recordings.update().where(recordings.c.owner_id == guest_id)
    await connection.execute(own_recordings.values(owner_id=player_id, digest=lobby_digest))
    await outdate_games(connection, guest_id)
    await connection.execute(recorded_duels.update().filter_by(owner_id=guest_id).values(owner_id=player_id))
    theirs = seats.alias()
    same = (theirs.c.game_id == seats.c.game_id) | (theirs.c.day == seats.c.day)
    movable = seats.c.player_id == guest_id, ~sa.exists().where(theirs.c.player_id == player_id, same)
    unfinished = games.update().where(
        games.c.id.in_(sa.select(seats.c.game_id).where(*movable, seats.c.ended_at.is_(None)))
    )
    origin = sa.case((games.c.opponent == "duel", "as_a_guest"), else_=games.c.origin_kind)
    origin = sa.case((games.c.origin_kind == "lobby", "lobby_as_a_guest"), else_=origin)
    await connection.execute(unfinished.values(version=games.c.version + 1, origin_kind=origin))
    await connection.execute(seats.update().where(*movable).values(player_id=player_id, slot=None))
    await _add_totals(connection, guest_id, player_id)
    await connection.execute(achievement_scans.delete().where(achievement_scans.c.player_id == player_id))


async def _add_totals(connection: AsyncConnection, guest_id: int, player_id: int) -> None:
    own = standings.c.player_id == guest_id, standings.c.guild_id == EVERYWHERE, standings.c.season == LIFETIME
    for row in (await connection.execute(standings.select().where(*own))).mappings().all():
        insert = upsert(connection.dialect.name, standings).values({**row, "player_id": player_id})
        old, new = standings.c, insert.excluded
        best = sa.case((old.best.is_(None) | (new.best < old.best), new.best), else_=old.best)
        merged = {name: old[name] + new[name] for name in _SUMS} | {"best": best}
        await connection.execute(
            insert.on_conflict_do_update(index_elements=standings.primary_key.columns, set_=merged)
        )
