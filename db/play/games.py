"""Reads whole games, and finds the ones that a question is about."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.core.prepared import Prepared, Rows
from db.lobby.records import RecordedDuelRow
from db.lobby.tables import recorded_duels
from db.party.tables import party_attendees, party_shots
from db.play.records import FinishedGame, OpenChallenge, ShipRow, StoredGame, StoredPlayer, StoredRecording
from db.play.tables import IN_PLAY, IS_IN_HISTORY, PARTY, RECORDED, games, players, seats, ships, shots

_IDS = sa.bindparam("ids", expanding=True, type_=sa.BigInteger)
_GAMES = Prepared(sa.select(games).where(games.c.id.in_(_IDS)))
_SEATS = Prepared(
    sa.select(seats, *players.c[StoredPlayer._fields[1:]])
    .select_from(seats.outerjoin(players))
    .where(seats.c.game_id.in_(_IDS))
    .order_by(seats.c.seat)
)
_SHIPS = Prepared(sa.select(ships).where(ships.c.game_id.in_(_IDS)).order_by(ships.c.number))
_SHOTS = Prepared(sa.select(shots).where(shots.c.game_id.in_(_IDS)).order_by(shots.c.volley, shots.c.position))
_PARTY_SHOTS = Prepared(
    sa.select(party_shots).where(party_shots.c.game_id.in_(_IDS)).order_by(*party_shots.c["round", "seat"])
)


_ATTENDEES = Prepared(
    sa.select(party_attendees).where(party_attendees.c.game_id.in_(_IDS)).order_by(party_attendees.c.player_id)
)


async def read_games(database: Database, game_ids: Sequence[int]) -> list[StoredGame | None]:
    async with database.snapshot() as connection:
        ids = {"ids": list(game_ids)}
        parts = [_as_dicts(await part.fetch(connection, ids)) for part in (_GAMES, _SEATS, _SHIPS, _SHOTS)]
        parties = [game["id"] for game in parts[0] if game["opponent"] == PARTY]
        party_shot_rows = _as_dicts(await _PARTY_SHOTS.fetch(connection, {"ids": parties})) if parties else []
        attendee_rows = _as_dicts(await _ATTENDEES.fetch(connection, {"ids": parties})) if parties else []
        recorded = await read_recordings(
            connection, [seat["game_id"] for seat in parts[1] if seat["occupant"] == RECORDED]
        )
    game_rows, seat_rows, ship_rows, shot_rows = parts
    found = {game["id"]: StoredGame(game, [], [], [], [], [], [], recorded.get(game["id"])) for game in game_rows}
    for seat in seat_rows:
        player = StoredPlayer(seat["player_id"], *map(seat.pop, StoredPlayer._fields[1:]))
        found[seat["game_id"]].players.append(player if seat["player_id"] is not None else None)
        found[seat["game_id"]].seats.append(seat)
    for ship in ship_rows:
        found[ship["game_id"]].ships.append(ship)
    for shot in shot_rows:
        found[shot["game_id"]].shots.append(shot)
    for shot in party_shot_rows:
        found[shot["game_id"]].party_shots.append(shot)
    for attendee in attendee_rows:
        found[attendee["game_id"]].attendees.append(attendee)
    return [found.get(game_id) for game_id in game_ids]


_RECORDINGS = (
    sa.select(*recorded_duels.c[RecordedDuelRow._fields], *players.c[StoredPlayer._fields])
    .select_from(recorded_duels.outerjoin(players))
    .where(recorded_duels.c.game_id.in_(_IDS))
)


async def read_recordings(connection: AsyncConnection, game_ids: Sequence[int]) -> dict[int, StoredRecording]:
    """For those of the games that are played against one."""
    if not game_ids:
        return {}
    found, width = {}, len(RecordedDuelRow._fields)
    for row in await connection.execute(_RECORDINGS, {"ids": list(game_ids)}):
        duel = RecordedDuelRow(*row[:width])
        found[duel.game_id] = StoredRecording(duel, None if duel.owner_id is None else StoredPlayer(*row[width:]))
    return found


def _finished_by(player_id: int, *columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
    """Newest first."""
    return (
        sa.select(*columns)
        .select_from(seats.join(games))
        .where(seats.c.player_id == player_id, seats.c.ended_at.is_not(None), IS_IN_HISTORY)
        .where(games.c.opponent != PARTY)
        .order_by(seats.c.ended_at.desc(), seats.c.game_id.desc())
    )


async def finished_games(database: Database, player_id: int, limit: int) -> list[FinishedGame]:
    game = games.c
    columns = game.id, game.opponent, game.rows, game.cols, game.winner == seats.c.seat, seats.c.ended_at
    async with database.read() as connection:
        return [FinishedGame(*row) for row in await connection.execute(_finished_by(player_id, *columns).limit(limit))]


async def past_fleets(database: Database, player_id: int, like: dict[str, object], limit: int) -> list[list[ShipRow]]:
    """The player's own ships in finished games whose columns equal those in `like`, newest first."""
    has_fleet = sa.exists().where(ships.c.game_id == seats.c.game_id, ships.c.seat == seats.c.seat)
    recent = (
        _finished_by(player_id, seats.c.game_id, seats.c.seat, seats.c.ended_at)
        .where(has_fleet, *(games.c[column] == value for column, value in like.items()))
        .limit(limit)
        .subquery()
    )
    query = (
        sa.select(ships)
        .join(recent, sa.and_(ships.c.game_id == recent.c.game_id, ships.c.seat == recent.c.seat))
        .order_by(recent.c.ended_at.desc(), recent.c.game_id.desc(), ships.c.number)
    )
    async with database.read() as connection:
        rows = _as_dicts((await connection.execute(query)).all())
    return [list(fleet) for _, fleet in groupby(rows, lambda ship: ship["game_id"])]


async def unfinished_games(database: Database, player_id: int, *, parties: bool = False) -> list[int]:
    """Live games, and also challenges, which take up no slot. Or else parties."""
    query = sa.select(seats.c.game_id).join(games).where(seats.c.player_id == player_id, seats.c.ended_at.is_(None))
    query = query.where((games.c.opponent == PARTY) == parties).order_by(seats.c.game_id)
    async with database.read() as connection:
        return list(await connection.scalars(query))


async def unseen_endings(database: Database, player_id: int, since: int, limit: int) -> list[int]:
    """The games that ended while the player was away, newest first."""
    own = seats.c
    query = sa.select(own.game_id).where(own.player_id == player_id, own.ended_at >= since, own.called)
    return [row.game_id for row in await database.fetch(query.order_by(own.ended_at.desc()).limit(limit), {})]


async def challenged_by(database: Database, player_id: int) -> list[OpenChallenge]:
    invited = seats.alias()
    query = (
        sa.select(invited.c.player_id, games.c.origin_kind.startswith("lobby"))
        .select_from(seats.join(games).join(invited, sa.and_(invited.c.game_id == games.c.id, invited.c.seat == 1)))
        .where(seats.c.player_id == player_id, seats.c.ended_at.is_(None), seats.c.seat == 0)
        .where(games.c.status == "challenge", games.c.opponent != PARTY)
    )
    async with database.read() as connection:
        return [OpenChallenge(*row) for row in await connection.execute(query)]


async def count_live_games(database: Database) -> int:
    async with database.read() as connection:
        query = sa.select(sa.func.count()).select_from(games).where(sa.text(IN_PLAY))
        return (await connection.execute(query)).scalar_one()


def _as_dicts(rows: Rows) -> list[Any]:
    columns = rows[0]._fields if rows else ()
    return [dict(zip(columns, row, strict=True)) for row in rows]


_VERSIONS = Prepared(sa.select(games.c.id, games.c.version).where(games.c.id.in_(_IDS)))


async def read_versions(database: Database, game_ids: Sequence[int]) -> list[int | None]:
    found = {row.id: row.version for row in await database.fetch(_VERSIONS, {"ids": list(game_ids)})}
    return [found.get(game_id) for game_id in game_ids]
