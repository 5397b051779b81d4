"""Hands each move's events to the subscribers, in their order."""

from collections.abc import Callable, Iterable

from bot.service.core.match_events import AnyHosted, Changed, Event
from db.core.records import Job, Write

SideEffect = Job | Write

Subscriber = Callable[[Event], Iterable[SideEffect]]
"""What it returns is stored in the move's own transaction. The move may yet fail, so it must only return."""


class Events:
    def __init__(self) -> None:
        self._subscribers: list[Subscriber] = []

    def subscribe(self, *subscribers: Subscriber) -> None:
        self._subscribers += subscribers

    def side_effects(self, events: Iterable[Event]) -> list[SideEffect]:
        return [each for event in events for subscriber in self._subscribers for each in subscriber(event)]


def on_change_of(kind: type[AnyHosted], subscriber: Callable[[Changed[AnyHosted]], Iterable[SideEffect]]) -> Subscriber:
    """For a subscriber that follows one kind of game."""

    def follow(event: Event) -> Iterable[SideEffect]:
        if isinstance(event, Changed) and isinstance(event.game, kind):
            return subscriber(event)
        return ()

    return follow
