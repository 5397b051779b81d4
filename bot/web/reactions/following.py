"""Sends a tab what is said in its game. That is a message of its own, so a shot neither reads nor repeats it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import orjson

from bot.game.errors import Refusal
from bot.i18n.languages import speaking
from bot.service.core.bus import reactions_topic
from bot.web.live.tab import Refresher, Tab
from bot.web.reactions.responses import said_json


@contextmanager
def following_reactions(tab: Tab, player_id: int, game_id: int) -> Iterator[None]:
    service, is_following = tab.visit.service, True

    async def tell() -> None:
        if not await service.reactions.has_any(game_id):  # Most games have none, and need not be read.
            return
        with suppress(Refusal), speaking(tab.visit.language):  # An onlooker hears nothing.
            said = said_json(await service.reactions.conversation(player_id, game_id))
            if said and is_following:
                tab.tell(orjson.dumps({"gameId": str(game_id), "said": said}), kind="reactions")

    refresh = Refresher(tell)
    unsubscribe = service.store.bus.subscribe(reactions_topic(game_id), refresh)
    refresh()
    try:
        yield
    finally:
        is_following = False
        unsubscribe()
