"""One socket for each tab. The page names what it follows, and is sent that whenever it changes."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from typing import Annotated

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import Field, TypeAdapter, ValidationError

from bot.game.match.states import PlayerKind
from bot.web.core.rates import REQUESTS, TooOften
from bot.web.core.replies import Json
from bot.web.core.request import Body, Visit, for_anybody, for_onlookers, id_from
from bot.web.core.site import SITE
from bot.web.live.firing import fire_over_socket
from bot.web.live.responses import card_of
from bot.web.live.tab import SIGNED_OUT, Tab
from bot.web.live.topics import WAITING, Audience, following_game, following_inbox, waiting_on_page
from bot.web.play.routes import Volley
from bot.web.reactions.following import following_reactions

PING_S = 15  # A browser that does not answer within half of this again has gone, as a sleeping phone does.
MAX_MESSAGE_BYTES = 512  # A salvo of fifty cells takes about half of it.
MAX_TABS, MAX_TABS_PER_PLAYER, MAX_TABS_PER_ADDRESS = 10_000, 8, 100
TOO_MANY_PAGES = 4429

routes = web.RouteTableDef()


class Following(Body):
    topic: Annotated[str, Field(pattern=r"^(game/[0-9]{1,19}|inbox|waiting|)$")]
    idle: bool = False  # Nobody is looking, so notices must still be sent.


MESSAGE: TypeAdapter[Volley | Following] = TypeAdapter(Volley | Following)


@dataclass(frozen=True)
class Tabs:
    audiences: dict[int, Audience] = field(default_factory=dict)
    by_owner: Counter[int | str] = field(default_factory=Counter)  # Players, and strangers' addresses.


TABS = web.AppKey("tabs", Tabs)


@routes.get("/api/watch")
@for_onlookers
async def watch(visit: Visit) -> Json:
    visit.check_may_browse()
    return {"games": [card_of(view) for view in await visit.service.onlookers.under_way()]}


@routes.get("/api/live", allow_head=False)
@for_anybody
async def live(visit: Visit) -> web.StreamResponse:
    http, site, counts = visit.http, visit.site, visit.http.app[TABS].by_owner
    socket = web.WebSocketResponse(
        heartbeat=PING_S, timeout=1, max_msg_size=MAX_MESSAGE_BYTES, compress=False, protocols=["live"]
    )
    await socket.prepare(http)
    site.in_flight.discard(id(http))  # Sockets have limits of their own.
    limits = _limits_for(visit)
    # A browser shows a script no status of a refused socket, but it does show why one was closed.
    if http.query.get("player") not in (None, str(visit.player_id or "")):
        await socket.close(code=SIGNED_OUT)
    elif len(site.sockets) >= MAX_TABS or any(counts[owner] >= most for owner, most in limits.items()):
        await socket.close(code=TOO_MANY_PAGES)
    else:
        site.sockets.add(socket)
        counts.update(limits.keys())
        tab = Tab(visit, socket)
        try:
            with suppress(ValidationError, TooOften):
                await _serve(tab)
        finally:
            tab.close()
            site.sockets.remove(socket)
            for owner in limits:
                counts[owner] -= 1
                if not counts[owner]:
                    del counts[owner]
    return socket


async def close_sockets(application: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in application[SITE].sockets))


def _limits_for(visit: Visit) -> dict[int | str, int]:
    limits: dict[int | str, int] = {visit.player.id: MAX_TABS_PER_PLAYER} if visit.player else {}
    if visit.player is None or visit.player.kind is PlayerKind.GUEST:
        limits[visit.site.rates.address_of(visit.http)] = MAX_TABS_PER_ADDRESS
    return limits


async def _serve(tab: Tab) -> None:
    visit = tab.visit
    async with AsyncExitStack() as following:
        topic, game_id = "", None
        async for received in tab.socket:
            if received.type is not WSMsgType.TEXT:
                return
            wanted = MESSAGE.validate_json(received.data)
            if visit.player is None or visit.player.kind is PlayerKind.GUEST:
                visit.site.rates.count(visit.http, REQUESTS)
            if isinstance(wanted, Volley):
                await fire_over_socket(tab, game_id, wanted)
                continue
            if wanted.topic == topic == WAITING:  # A tab in the background still waits.
                continue
            await following.aclose()
            tab.start_afresh()
            topic, game_id = wanted.topic, None
            if topic.startswith("game/"):
                game_id, audiences = id_from(topic.removeprefix("game/")), visit.http.app[TABS].audiences
                following.enter_context(following_game(audiences, tab, game_id, is_idle=wanted.idle))
                if visit.player:
                    following.enter_context(following_reactions(tab, visit.player.id, game_id))
            elif topic and visit.player:
                following.enter_context(following_inbox(tab, visit.player, topic))
                if topic == WAITING:
                    await following.enter_async_context(waiting_on_page(visit.service, visit.player))
