"""The private messages that are kept up with a game."""

from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, replacing
from db.core.prepared import Prepared
from db.live.records import PrivateBoard, ReplyToken
from db.live.tables import private_boards

_TOKEN = private_boards.c[ReplyToken._fields]
_OF_GAMES = Prepared(
    sa.select(*private_boards.c["game_id", "player_id", "moment"], *_TOKEN).where(
        private_boards.c.game_id.in_(sa.bindparam("ids", expanding=True))
    )
)
_REPLACE = Prepared(partial(replacing, table=private_boards))
_UPDATE = Prepared(
    private_boards.update().filter_by(
        game_id=sa.bindparam("game"), player_id=sa.bindparam("player"), token=sa.bindparam("same_token")
    )
)


async def store_private_board(connection: AsyncConnection, board: PrivateBoard) -> None:
    row = {"game_id": board.game_id, "player_id": board.player_id, "moment": board.progress, **board.token._asdict()}
    await _REPLACE.run(connection, [row])


async def note_shown(connection: AsyncConnection, board: PrivateBoard) -> None:
    """A message that has replaced this one is left alone."""
    same = {"game": board.game_id, "player": board.player_id, "same_token": board.token.token}
    await _UPDATE.run(connection, [{**same, "moment": board.progress}])


async def read_private_boards(database: Database, game_ids: Sequence[int]) -> list[list[PrivateBoard]]:
    found: dict[int, list[PrivateBoard]] = {game_id: [] for game_id in game_ids}
    for game_id, player_id, progress, *token in await database.fetch(_OF_GAMES, {"ids": list(game_ids)}):
        found[game_id].append(PrivateBoard(game_id, player_id, progress, ReplyToken(*token)))
    return [found[game_id] for game_id in game_ids]


async def hand_on_private_boards(
    connection: AsyncConnection, old_id: int, new_id: int, player_ids: Sequence[int]
) -> None:
    """The messages on which these players saw one game are kept up with another from now on."""
    theirs = private_boards.c.player_id.in_(player_ids)
    await connection.execute(private_boards.delete().where(private_boards.c.game_id == new_id, theirs))
    await connection.execute(
        private_boards.update().where(private_boards.c.game_id == old_id, theirs).values(game_id=new_id)
    )
