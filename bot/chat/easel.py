"""Draws pictures away from the event loop, two at a time, since each takes several megabytes while it is drawn."""

import asyncio
from collections.abc import Callable

from bot.chat.screen import Attachment, plain_name
from bot.render.pictures import Picture


class CaptionedAttachment(Attachment):
    caption = ""  # The words that the picture could not draw, as inert text for the message. Usually empty.


def attach(picture: Picture) -> CaptionedAttachment:
    attachment = CaptionedAttachment(*picture)
    if picture.caption:
        attachment.caption = plain_name(picture.caption)
    return attachment


class PictureQueue:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(2)

    async def draw(self, paint: Callable[[], Picture]) -> CaptionedAttachment:
        async with self._places:
            return attach(await asyncio.to_thread(paint))


Easel = PictureQueue
