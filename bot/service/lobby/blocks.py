"""What a block stops outside the lobby."""

from collections.abc import Iterable

from bot.game.errors import NotNow
from bot.i18n.messages import Message
from bot.service.core.digests import lobby_digest
from bot.service.core.store import Store
from db.lobby.safety import has_block


async def check_not_blocked(store: Store, player_id: int, other_id: int | None) -> None:
    """The refusal does not say who has blocked whom."""
    if other_id is not None and await is_blocked(store, player_id, [other_id]):
        raise NotNow(Message("You cannot play with that player, since one of you has blocked the other."))


async def is_blocked(store: Store, player_id: int, other_ids: Iterable[int]) -> bool:
    """Whether the player has blocked any of the others, or any of them the player."""
    if not (others := set(other_ids) - {player_id}):
        return False
    async with store.database.read() as connection:
        digests = {each: await lobby_digest(connection, each, writing=False) for each in (player_id, *others)}
        pairs = [(player_id, digests[other]) for other in others] + [(other, digests[player_id]) for other in others]
        return await has_block(connection, *pairs)
