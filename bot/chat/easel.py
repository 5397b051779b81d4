"""Draws pictures away from the event loop, two at a time, unless the trip would cost as much as the picture."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.chat.screen import Attachment, plain_name
from bot.render.pictures import Picture
from bot.render.pictures.board import board_picture, is_quick_to_draw


def attach(picture: Picture) -> Attachment:
    """The caption may hold players' names, so it is made inert."""
    return Attachment(*picture, plain_name(picture.caption) if picture.caption else "")


class PictureQueue:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(2)  # Each takes several megabytes while it is drawn.

    async def draw(self, paint: Callable[[], Picture]) -> Attachment:
        if _is_quick_board(paint):
            return attach(paint())
        async with self._places:
            return attach(await asyncio.to_thread(paint))


def _is_quick_board(paint: Callable[[], Picture]) -> bool:
    if isinstance(paint, partial) and paint.func is board_picture:
        return is_quick_to_draw(*paint.args, **paint.keywords)
    return False


Easel = PictureQueue
