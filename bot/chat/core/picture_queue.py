"""Has pictures drawn by a worker, one at a time, unless the trip would cost as much as the picture."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.chat.core.names import plain_name
from bot.chat.core.screen import Attachment
from bot.render.pictures.board import board_and_its_sheet, board_picture, is_quick_to_draw, keep_sheet
from bot.render.pictures.drawing.picture import Picture
from bot.service.workers.lanes import Lane, Workers, WorkFailed


def attach(picture: Picture) -> Attachment:
    """The caption may hold players' names, so it is made inert."""
    return Attachment(*picture, plain_name(picture.caption) if picture.caption else "")


class PictureQueue:
    def __init__(self, workers: Workers | None = None) -> None:
        self._workers = workers
        self._turn = asyncio.Lock()

    async def draw(self, paint: Callable[[], Picture]) -> Attachment:
        """Only a `partial` can cross to a worker. Anything else is drawn on a thread."""
        if _is_quick_board(paint):
            return attach(paint())
        async with self._turn:
            # Whoever came before may have left the very sheet that this one lacked.
            return attach(paint() if _is_quick_board(paint) else await self._draw_elsewhere(paint))

    async def _draw_elsewhere(self, paint: Callable[[], Picture]) -> Picture:
        if self._workers and isinstance(paint, partial):
            with suppress(WorkFailed):  # The move that this shows is stored already, so it is too late to refuse.
                return await _draw_in_a_worker(self._workers, paint)
        return await asyncio.to_thread(paint)


async def _draw_in_a_worker(workers: Workers, paint: "partial[Picture]") -> Picture:
    if paint.func is not board_picture:
        return await workers.run(Lane.PICTURES, paint)
    picture, sheet = await workers.run(Lane.PICTURES, partial(board_and_its_sheet, *paint.args, **paint.keywords))
    keep_sheet(sheet)
    return picture


def _is_quick_board(paint: Callable[[], Picture]) -> bool:
    if isinstance(paint, partial) and paint.func is board_picture:
        return is_quick_to_draw(*paint.args, **paint.keywords)
    return False
