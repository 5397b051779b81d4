"""A person's finished games as a download, which is written while it is sent."""

import asyncio
import logging
from contextlib import aclosing
from weakref import WeakValueDictionary

from aiohttp import web

from bot.render.game_records import EXPORT_NAME, json_line
from bot.web.core.request import SignedOut, Visit, for_anybody
from db.core.errors import StorageError

STALLED_AFTER_S = 60

routes = web.RouteTableDef()
log = logging.getLogger(__name__)
_one_for_each_player: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@routes.get("/api/export", allow_head=False)
@for_anybody
async def export(visit: Visit) -> web.StreamResponse:
    if visit.player is None:
        raise SignedOut
    visit.count_as_costly()
    response = web.StreamResponse(headers={"Content-Disposition": f'attachment; filename="{EXPORT_NAME}"'})
    response.content_type, response.charset = "application/jsonl", "utf-8"
    response.enable_compression()
    async with _one_for_each_player.setdefault(visit.player.id, asyncio.Lock()):
        try:
            await response.prepare(visit.http)
            await _write_games(visit, visit.player.id, response)
        except Exception as error:
            if not isinstance(error, ConnectionError | TimeoutError):
                log.error("An export failed: %s", error, exc_info=not isinstance(error, StorageError))
            # The status has been sent. Only a broken connection tells a browser that the file is not whole.
            if visit.http.transport:
                visit.http.transport.abort()
    return response


async def _write_games(visit: Visit, player_id: int, response: web.StreamResponse) -> None:
    async with aclosing(visit.service.export.games(player_id)) as games:
        async for game in games:
            async with asyncio.timeout(STALLED_AFTER_S):
                await response.write(json_line(game))
