"""The private messages that are kept up with a game."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.live.records import PrivateBoard, ReplyToken
from db.live.tables import private_boards

_TOKEN = private_boards.c[ReplyToken._fields]
_OF_GAMES = sa.select(*private_boards.c["game_id", "player_id", "moment"], *_TOKEN).where(
    private_boards.c.game_id.in_(sa.bindparam("ids", expanding=True))
)


async def store_private_board(connection: AsyncConnection, board: PrivateBoard) -> None:
    row = {"moment": board.progress, **board.token._asdict()}
    insert = upsert(connection.dialect.name, private_boards).values(
        game_id=board.game_id, player_id=board.player_id, **row
    )
    await connection.execute(insert.on_conflict_do_update(index_elements=["game_id", "player_id"], set_=row))


async def note_shown(connection: AsyncConnection, board: PrivateBoard) -> None:
    """A message that has replaced this one is left alone."""
    column = private_boards.c
    same = column.game_id == board.game_id, column.player_id == board.player_id, column.token == board.token.token
    await connection.execute(private_boards.update().where(*same).values(moment=board.progress))


async def read_private_boards(database: Database, game_ids: Sequence[int]) -> list[list[PrivateBoard]]:
    found: dict[int, list[PrivateBoard]] = {game_id: [] for game_id in game_ids}
    for game_id, player_id, progress, *token in await database.fetch(_OF_GAMES, {"ids": game_ids}):
        found[game_id].append(PrivateBoard(game_id, player_id, progress, ReplyToken(*token)))
    return [found[game_id] for game_id in game_ids]
