"""Hands each move's events to whoever has subscribed. Subscribers know nothing of each other."""

import logging
from collections.abc import Callable, Iterable

from bot.service.core.match_events import Event
from db.core.records import Job, Write

Consequence = Job | Write

log = logging.getLogger(__name__)


class Events:
    def __init__(self) -> None:
        self._subscribers: list[Callable[[Event], Iterable[Consequence]]] = []
        self._listeners: list[Callable[[int, int], None]] = []

    def subscribe(self, subscriber: Callable[[Event], Iterable[Consequence]]) -> None:
        """What it returns is stored in the move's own transaction. The move may yet fail, so it must only return."""
        self._subscribers.append(subscriber)

    def listen(self, listener: Callable[[int, int], None]) -> None:
        """Is given a game's id and version, once a move made in this process is durable."""
        self._listeners.append(listener)

    def consequences(self, events: Iterable[Event]) -> list[Consequence]:
        return [each for event in events for subscriber in self._subscribers for each in subscriber(event)]

    def announce(self, game_id: int, version: int) -> None:
        for listener in self._listeners:
            try:
                listener(game_id, version)
            except Exception:  # The move is stored, and must be answered as such.
                log.exception("A listener to game events failed")
