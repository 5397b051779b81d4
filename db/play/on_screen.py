"""What each player last had on screen in a channel. It is read with their profile."""

from collections.abc import Collection
from functools import partial

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import replacing
from db.core.prepared import Prepared
from db.play.records import OnScreen, Playable
from db.play.tables import on_screen

_REPLACE = Prepared(partial(replacing, table=on_screen))
_INTERRUPT = Prepared(
    on_screen.update()
    .where(on_screen.c.player_id == sa.bindparam("player"), on_screen.c.channel_id == sa.bindparam("channel"))
    .where((on_screen.c.kind != sa.bindparam("by_kind")) | (on_screen.c.thing_id != sa.bindparam("by_id")))
    .values(interrupted=True)
)


async def store_on_screen(
    connection: AsyncConnection, player_id: int, channel_id: int, shown: OnScreen, stale_channel_ids: Collection[int]
) -> None:
    kind, thing_id, number = shown.playable
    row = {"kind": kind, "thing_id": thing_id, "number": number, "shown_at": shown.at, "interrupted": shown.interrupted}
    await _REPLACE.run(connection, [{"player_id": player_id, "channel_id": channel_id, **row}])
    if stale_channel_ids:
        stale = on_screen.c.player_id == player_id, on_screen.c.channel_id.in_(stale_channel_ids)
        await connection.execute(on_screen.delete().where(*stale))


async def interrupt(connection: AsyncConnection, player_id: int, channel_id: int, by: Playable) -> None:
    """News of `by` has reached the player there. If they have something else on screen, they may now mean either."""
    await _INTERRUPT.run(connection, [{"player": player_id, "channel": channel_id, "by_kind": by.kind, "by_id": by.id}])


async def follow_on_screen(connection: AsyncConnection, player_id: int, old: Playable, new_id: int) -> None:
    """Wherever the player has `old` on screen, what has taken its place is there now."""
    showing = on_screen.update().filter_by(player_id=player_id, kind=old.kind, thing_id=old.id)
    await connection.execute(showing.values(thing_id=new_id))
