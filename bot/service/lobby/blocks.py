"""What a block stops outside the lobby."""

from bot.game.errors import NotNow
from bot.i18n.messages import Message
from bot.service.core.digests import lobby_digest
from bot.service.core.store import Store
from db.lobby.safety import has_block


async def is_blocked(store: Store, player_id: int, other_id: int) -> bool:
    """Either way round."""
    async with store.database.read() as connection:
        own, others = [await lobby_digest(connection, each, writing=False) for each in (player_id, other_id)]
        return await has_block(connection, (player_id, others), (other_id, own))


async def check_not_blocked(store: Store, player_id: int, other_id: int | None) -> None:
    """The refusal does not say who has blocked whom."""
    if other_id is not None and other_id != player_id and await is_blocked(store, player_id, other_id):
        raise NotNow(Message("You cannot play with that player, since one of you has blocked the other."))
