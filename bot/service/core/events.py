"""Hands each move's events to whoever has subscribed, in the order of subscription."""

from collections.abc import Callable, Iterable

from bot.service.core.match_events import Event
from db.core.records import Job, Write

SideEffect = Job | Write


class Events:
    def __init__(self) -> None:
        self._subscribers: list[Callable[[Event], Iterable[SideEffect]]] = []

    def subscribe(self, subscriber: Callable[[Event], Iterable[SideEffect]]) -> None:
        """What it returns is stored in the move's own transaction. The move may yet fail, so it must only return."""
        self._subscribers.append(subscriber)

    def side_effects(self, events: Iterable[Event]) -> list[SideEffect]:
        return [each for event in events for subscriber in self._subscribers for each in subscriber(event)]
