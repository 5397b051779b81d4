"""A player's finished games, a page at a time, and the games that can be watched."""

from collections.abc import Iterator, Mapping

import sqlalchemy as sa

from db.core.engine import Database
from db.lobby.recordings import would_spoil_a_duel
from db.play.games import read_recordings
from db.play.records import Bookmark, PastGame, PastGames, StoredPlayer
from db.play.tables import IS_IN_HISTORY, PARTY, games, players, seats, shots
from db.tournaments.tables import tournaments

_rival, _rivals_player = seats.alias(), players.alias()
_WITH_RIVAL = (
    seats.join(games)
    .outerjoin(_rival, sa.and_(_rival.c.game_id == seats.c.game_id, _rival.c.seat == 1 - seats.c.seat))
    .outerjoin(_rivals_player, _rivals_player.c.id == _rival.c.player_id)
)


async def past_games(database: Database, wanted: PastGames, skip: int, limit: int) -> list[PastGame]:
    """Newest first."""
    own, game = seats.c, games.c
    page = sa.select(own.game_id, own.seat).select_from(seats.join(games)).where(*_conditions(wanted))
    chosen = page.order_by(own.ended_at.desc(), own.game_id.desc()).offset(skip).limit(limit).subquery()
    guesses = sa.select(sa.func.count()).where(shots.c.game_id == own.game_id, shots.c.seat == own.seat)
    query = (
        sa.select(game.id, game.opponent, game.origin_kind, own.seat, own.rank, own.ended_at, own.day)
        .add_columns(guesses.scalar_subquery(), *tournaments.c["name", "edition"])
        .add_columns(*game["rows", "cols", "fleet", "turns", "spacing"], own.hinted)
        .add_columns(*_rivals_player.c[StoredPlayer._fields])
        .select_from(_WITH_RIVAL.join(chosen, sa.and_(chosen.c.game_id == own.game_id, chosen.c.seat == own.seat)))
        .outerjoin(tournaments, tournaments.c.id == game.tournament_id)
        .order_by(own.ended_at.desc(), own.game_id.desc())
    )
    async with database.read() as connection:
        rows = (await connection.execute(query)).all()
        recorded = await read_recordings(connection, [row[0] for row in rows])
    width = PastGame._fields.index("rival")
    rivals = [None if row[width] is None else StoredPlayer(*row[width:]) for row in rows]
    return [
        PastGame._make((*row[:width], rival, recorded.get(row[0]))) for row, rival in zip(rows, rivals, strict=True)
    ]


async def finished_before(database: Database, player_id: int, bookmark: Bookmark | None, limit: int) -> list[Bookmark]:
    """Newest first. Unlike a page's number, a bookmark costs the same however far back it is."""
    order = seats.c.ended_at, seats.c.game_id
    query = sa.select(*order).select_from(seats.join(games)).where(*_conditions(PastGames(player_id)))
    if bookmark:
        query = query.where(sa.tuple_(*order) < sa.tuple_(*(sa.literal(part, sa.BigInteger) for part in bookmark)))
    rows = await database.fetch(query.order_by(*(column.desc() for column in order)).limit(limit), {})
    return [Bookmark(*row) for row in rows]


async def count_results(database: Database, wanted: PastGames) -> tuple[int, int]:
    """Wins and losses."""
    counts = sa.func.count().filter(seats.c.rank == 1), sa.func.count().filter(seats.c.rank > 1)
    ((wins, losses),) = await database.fetch(
        sa.select(*counts).select_from(seats.join(games)).where(*_conditions(wanted)), {}
    )
    return wins, losses


async def games_under_way(database: Database, visibility: int, limit: int) -> list[int]:
    """Live duels in turns, and parties. The newest come first."""
    query = sa.select(games.c.id).where(games.c.due_at.is_not(None), games.c.status == "live", games.c.pace == "live")
    query = query.where(games.c.visibility.bitwise_and(visibility) != 0).order_by((games.c.id + 0).desc())
    return [row.id for row in await database.fetch(query.limit(limit), {})]


def _conditions(wanted: PastGames) -> Iterator[sa.ColumnElement[bool]]:
    yield from (seats.c.player_id == wanted.player_id, seats.c.ended_at.is_not(None), IS_IN_HISTORY)
    if wanted.opponents:
        yield games.c.opponent.in_(wanted.opponents)
    if wanted.won is not None:
        yield (seats.c.rank == 1) == wanted.won
    if wanted.has_result:
        yield seats.c.rank.is_not(None)
    if wanted.rival_id is not None:
        rivals = seats.alias()
        yield games.c.opponent == "duel"
        yield seats.c.game_id.in_(sa.select(rivals.c.game_id).where(rivals.c.player_id == wanted.rival_id))
    if wanted.visibility is not None:
        yield games.c.visibility.bitwise_and(wanted.visibility) != 0
        yield ~would_spoil_a_duel(games.c.id)
    if wanted.without_visibility is not None:
        yield games.c.visibility.bitwise_and(wanted.without_visibility) == 0
    if wanted.from_lobby is not None:
        yield games.c.origin_kind.startswith("lobby") == wanted.from_lobby


async def recent_unhinted_games(
    database: Database, player_id: int, like: Mapping[str, object], fewest_shots: int, limit: int
) -> list[tuple[int, int]]:
    """The id and the player's seat, newest first, of finished games whose columns equal those in `like`."""
    own = seats.c
    fired = sa.select(sa.func.count()).where(shots.c.game_id == own.game_id, shots.c.seat == own.seat)
    query = (
        sa.select(own.game_id, own.seat)
        .select_from(seats.join(games))
        .where(own.player_id == player_id, own.ended_at.is_not(None), ~own.hinted, games.c.status == "finished")
        .where(*(games.c[column] == value for column, value in like.items()), fired.scalar_subquery() >= fewest_shots)
        .order_by(own.ended_at.desc(), own.game_id.desc())
        .limit(limit)
    )
    async with database.report() as connection:
        return [(row.game_id, row.seat) for row in await connection.execute(query)]


async def finished_in_server(
    database: Database, guild_id: int, player_id: int, page: int, size: int
) -> tuple[list[int], int, int]:
    """The ids on a page, newest first; that page's number, which is at most the last; and the number of games."""
    theirs = (
        sa.select(seats.c.game_id)
        .select_from(seats.join(games))
        .where(seats.c.player_id == player_id, games.c.guild_id == guild_id, games.c.status == "finished")
        .where(games.c.opponent != PARTY)
    )
    async with database.report() as connection:
        count = (await connection.execute(sa.select(sa.func.count()).select_from(theirs.subquery()))).scalar_one()
        page = max(1, min(page, -(-count // size)))
        newest_first = theirs.order_by(seats.c.ended_at.desc(), seats.c.game_id.desc())
        return list(await connection.scalars(newest_first.offset((page - 1) * size).limit(size))), page, count
