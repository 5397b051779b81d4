"""A volley that comes over a tab's socket, which saves a request, and a second description of the game."""

import time
from contextlib import suppress
from http import HTTPStatus

from bot.game.errors import Refusal
from bot.service.core.log_errors import log_errors
from bot.web.core.request import open_visit
from bot.web.live.tab import Tab
from bot.web.play.routes import Volley, fire_volley

ROUTE = "/api/games/{id}/fire"  # In the metrics, it counts as that request.


async def fire_over_socket(tab: Tab, game_id: int | None, volley: Volley) -> None:
    """The answer is the changed game, which the tab follows.

    A volley that is not fired is handed back. The page then posts it, so only the route has to explain a failure.
    """
    began = time.monotonic()
    if game_id is not None and await _try_to_fire(tab, game_id, volley):
        for observe in tab.visit.site.observers:
            observe(ROUTE, HTTPStatus.OK.value, time.monotonic() - began)
    else:
        with suppress(ConnectionError):
            await tab.socket.send_json({"unfired": True})


async def _try_to_fire(tab: Tab, game_id: int, volley: Volley) -> bool:
    with log_errors("A shot over a socket"), suppress(Refusal):
        visit = await open_visit(tab.visit.http)  # The session may have ended since the socket was opened.
        if visit.player is None:
            return False
        tab.note_session_checked()
        with visit.service.admission.admit(visit.player.id):
            await fire_volley(visit.service, visit.player, game_id, volley)
        return True
    return False
