"""Draws pictures away from the event loop, two at a time, since each takes several megabytes while it is drawn."""

import asyncio
from collections.abc import Callable

from bot.chat.screen import Attachment, plain_name
from bot.render.pictures import Picture


def attach(picture: Picture) -> Attachment:
    """The caption may hold players' names, so it is made inert."""
    return Attachment(*picture, plain_name(picture.caption) if picture.caption else "")


class PictureQueue:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(2)

    async def draw(self, paint: Callable[[], Picture]) -> Attachment:
        async with self._places:
            return attach(await asyncio.to_thread(paint))


Easel = PictureQueue
