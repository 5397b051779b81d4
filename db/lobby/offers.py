"""Those who wait for a live rival. There are few, since any two who may meet are paired."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.core.errors import Conflict
from db.lobby.records import OfferRow, Seeker
from db.lobby.safety import may_meet
from db.lobby.tables import offers

OFFERS_CONSIDERED = 10


async def read_offer(database: Database, player_id: int) -> OfferRow | None:
    rows = await database.fetch(sa.select(offers).where(offers.c.player_id == player_id), {})
    return OfferRow(*rows[0]) if rows else None


async def offers_for(database: Database, seeker: Seeker, now: int) -> list[OfferRow]:
    """The nearest in rating first."""
    offer = offers.c
    query = sa.select(offers).where(offer.expires_at > now, may_meet(seeker, offer.player_id, offer.digest))
    query = query.order_by(sa.func.abs(offer.rating - seeker.rating), offer.expires_at).limit(OFFERS_CONSIDERED)
    return [OfferRow(*row) for row in await database.fetch(query, {})]


async def store_offer(connection: AsyncConnection, offer: OfferRow) -> None:
    insert = upsert(connection.dialect.name, offers).values(offer._asdict())
    await connection.execute(insert.on_conflict_do_update(index_elements=["player_id"], set_=offer._asdict()))


async def store_screen(connection: AsyncConnection, player_id: int, screen: list[Any]) -> None:
    await connection.execute(offers.update().where(offers.c.player_id == player_id).values(screen=screen))


async def take_offers(connection: AsyncConnection, taken: Sequence[OfferRow]) -> None:
    """Raises Conflict if one has gone, so that no offer is taken twice."""
    for offer in sorted(taken):
        delete = offers.delete().filter_by(player_id=offer.player_id, serial=offer.serial)
        if not (await connection.execute(delete)).rowcount:
            raise Conflict("an offer has been taken")


async def delete_offers(connection: AsyncConnection, **like: int) -> None:
    await connection.execute(offers.delete().filter_by(**like))
