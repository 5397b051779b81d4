"""The offers that wait. However many there are, a search reads a few dozen."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.core.errors import Conflict
from db.lobby.records import OfferRow
from db.lobby.tables import blocks, offers
from db.play.tables import games, seats

OF_EACH_SORT = 15


async def read_offer(database: Database, player_id: int) -> OfferRow | None:
    rows = await database.fetch(sa.select(offers).where(offers.c.player_id == player_id), {})
    return OfferRow(*rows[0]) if rows else None


async def likely_offers(database: Database, seeker: OfferRow, busy_with: Collection[int], now: int) -> list[OfferRow]:
    """Those who are searching, the nearest in rating and the oldest, unless either has blocked the other."""
    offer = offers.c
    blocked = sa.exists().where(blocks.c.player_id == seeker.player_id, blocks.c.digest == offer.digest)
    blocking = sa.exists().where(blocks.c.player_id == offer.player_id, blocks.c.digest == seeker.digest)
    allowed = sa.select(offers).where(offer.player_id.not_in([seeker.player_id, *busy_with]), ~blocked, ~blocking)
    sorts = (
        allowed.where(offer.searching_until > now).order_by(offer.searching_until),
        allowed.where(offer.rating >= seeker.rating).order_by(offer.rating),
        allowed.where(offer.rating < seeker.rating).order_by(offer.rating.desc()),
        allowed.order_by(offer.created_at),
    )
    query = sa.union_all(*(sa.select(sort.limit(OF_EACH_SORT).subquery()) for sort in sorts))
    return [OfferRow(*row) for row in await database.fetch(query, {})]


async def store_offer(connection: AsyncConnection, offer: OfferRow) -> None:
    insert = upsert(connection.dialect.name, offers).values(offer._asdict())
    await connection.execute(insert.on_conflict_do_update(index_elements=["player_id"], set_=offer._asdict()))


async def update_offer(connection: AsyncConnection, player_id: int, **columns: object) -> None:
    await connection.execute(offers.update().where(offers.c.player_id == player_id).values(**columns))


async def take_offers(connection: AsyncConnection, taken: Sequence[OfferRow]) -> None:
    """Raises Conflict if one has gone, so that no offer is taken twice."""
    for offer in sorted(taken):
        delete = offers.delete().filter_by(player_id=offer.player_id, serial=offer.serial)
        if not (await connection.execute(delete)).rowcount:
            raise Conflict("an offer has been taken")


async def delete_offers(connection: AsyncConnection, **like: int) -> None:
    await connection.execute(offers.delete().filter_by(**like))


async def lobby_rivals(database: Database, player_id: int, since: int) -> list[tuple[int, bool]]:
    """The rival in each of the player's lobby games that has ended since then or goes on, and whether it goes on."""
    rival = seats.alias()
    query = (
        sa.select(rival.c.player_id, seats.c.ended_at.is_(None))
        .select_from(seats.join(games).join(rival, rival.c.game_id == games.c.id))
        .where(seats.c.player_id == player_id, games.c.origin_kind.startswith("lobby"), rival.c.player_id != player_id)
    )
    both = sa.union_all(query.where(seats.c.ended_at.is_(None)), query.where(seats.c.ended_at >= since))
    return [(rival_id, bool(goes_on)) for rival_id, goes_on in await database.fetch(both, {})]
