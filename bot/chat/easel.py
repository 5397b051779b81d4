"""Draws pictures away from the event loop, one at a time, unless the trip would cost as much as the picture."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from cachetools import LRUCache

from bot.chat.screen import Attachment, plain_name
from bot.render.pictures import Picture
from bot.render.pictures.board import board_picture, is_quick_to_draw
from bot.service.workers.turnstile import Turnstile

SLOW_PICTURE_S, SHARE_FOR_SLOW_PICTURES = 0.015, 0.15
PLAYERS_REMEMBERED = 1_000


def attach(picture: Picture) -> Attachment:
    """The caption may hold players' names, so it is made inert."""
    return Attachment(*picture, plain_name(picture.caption) if picture.caption else "")


class PictureQueue:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(1)  # More threads would only take the event loop's share of the one lock.
        self._turnstile = Turnstile()
        self._last_cost_s: LRUCache[int | None, float] = LRUCache(PLAYERS_REMEMBERED)

    async def draw(self, paint: Callable[[], Picture], player_id: int | None = None) -> Attachment:
        """Players who keep asking for slow pictures, such as the first of each size, share a part of one core."""
        if _is_quick_board(paint):
            return attach(paint())
        if cost_s := self._last_cost_s.get(player_id):
            await self._turnstile.enter(cost_s / SHARE_FOR_SLOW_PICTURES)
        async with self._places:
            picture, cost_s = await asyncio.to_thread(_timed, paint)
        self._last_cost_s[player_id] = cost_s if cost_s > SLOW_PICTURE_S else 0
        return attach(picture)


def _timed(paint: Callable[[], Picture]) -> tuple[Picture, float]:
    began = time.thread_time()
    return paint(), time.thread_time() - began


def _is_quick_board(paint: Callable[[], Picture]) -> bool:
    if isinstance(paint, partial) and paint.func is board_picture:
        return is_quick_to_draw(*paint.args, **paint.keywords)
    return False


Easel = PictureQueue
