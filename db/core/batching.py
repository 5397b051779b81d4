"""Serves many callers with one trip to the database, since the trip costs far more than the rows."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")

MAX_BATCH = 200


class Batcher(Generic[Request, Answer]):
    """Requests that arrive while one batch runs form the next, so a lone request never waits for company.

    `serve` returns an answer or an exception for each request, in order.
    """

    def __init__(
        self, serve: Callable[[list[Request]], Awaitable[Sequence[Answer | Exception]]], most: int = MAX_BATCH
    ) -> None:
        self._serve, self._most = serve, most
        self._waiting: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def __call__(self, request: Request) -> Answer:
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            try:
                answers = await self._serve([request for request, _ in batch])
            except Exception as error:
                answers = [error] * len(batch)
            for (_, future), answer in zip(batch, answers, strict=True):
                if future.cancelled():
                    continue
                if isinstance(answer, Exception):
                    future.set_exception(answer)
                else:
                    future.set_result(answer)
