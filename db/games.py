"""Reads whole games, and finds the ones that a question is about."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from db.engine import Database
from db.records import StoredGame
from db.tables import boards, games, players, ships, shots

_IDS = sa.bindparam("ids", expanding=True, type_=sa.BigInteger)
_PARTS = (
    sa.select(games).where(games.c.id.in_(_IDS)),
    sa.select(boards, players.c.name)
    .select_from(boards.outerjoin(players))
    .where(boards.c.game_id.in_(_IDS))
    .order_by(boards.c.seat),
    sa.select(ships).where(ships.c.game_id.in_(_IDS)).order_by(ships.c.number),
    sa.select(shots).where(shots.c.game_id.in_(_IDS)).order_by(shots.c.volley, shots.c.position),
)


async def read_games(database: Database, game_ids: Sequence[int]) -> list[StoredGame | None]:
    parts: list[list[Any]] = []
    async with database.snapshot() as connection:
        for statement in _PARTS:
            result = await connection.execute(statement, {"ids": game_ids})
            columns = list(result.keys())
            parts.append([dict(zip(columns, row, strict=True)) for row in result.all()])
    game_rows, board_rows, ship_rows, shot_rows = parts
    found = {game["id"]: StoredGame(game, [], [], [], []) for game in game_rows}
    for board in board_rows:
        found[board["game_id"]].names.append(board.pop("name") or "")
        found[board["game_id"]].boards.append(board)
    for ship in ship_rows:
        found[ship["game_id"]].ships.append(ship)
    for shot in shot_rows:
        found[shot["game_id"]].shots.append(shot)
    return [found.get(game_id) for game_id in game_ids]
