"""Tells whoever has subscribed to a topic that it has changed, in this process and, on PostgreSQL, in the others."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.service.core.log_errors import log_errors
from db.core.engine import Database
from db.live.news import hear_other_processes

SESSION_ENDED = 1  # As the value of a player's topic.
JOBS = "jobs"  # Its value is when the earliest new one is due.
LISTEN_AGAIN_S = 5

Subscriber = Callable[[int], None]

log = logging.getLogger(__name__)


class TopicUpdate(NamedTuple):
    topic: str
    value: int = 0


def game_topic(game_id: int) -> str:
    """Its value is the game's version."""
    return f"game:{game_id}"


def reactions_topic(game_id: int) -> str:
    return f"reactions:{game_id}"


def player_topic(player_id: int) -> str:
    """For a player's list of games, their offer and their session."""
    return f"player:{player_id}"


class Bus:
    def __init__(self, database: Database) -> None:
        self._database, self._name = database, secrets.token_hex(4)
        self._subscribers: dict[str, set[Subscriber]] = {}

    def subscribe(self, topic: str, subscriber: Subscriber) -> Callable[[], None]:
        """Returns what ends the subscription."""
        subscribers = self._subscribers.setdefault(topic, set())
        subscribers.add(subscriber)

        def unsubscribe() -> None:
            subscribers.discard(subscriber)
            if not subscribers:
                del self._subscribers[topic]

        return unsubscribe

    def publish(self, *updates: TopicUpdate) -> None:
        """In this process, once they are durable."""
        for topic, value in updates:
            for subscriber in list(self._subscribers.get(topic, ())):
                try:
                    subscriber(value)
                except Exception:  # The move is stored, and must be answered as such.
                    log.exception("A subscriber failed")

    def for_other_processes(self, updates: Iterable[TopicUpdate]) -> list[str]:
        """To send in the transaction that makes them true."""
        return [] if self._database.file else [f"{self._name}/{topic}/{value}" for topic, value in updates]

    async def listen(self) -> None:
        """Returns at once where there is nothing to listen to."""
        while True:
            with log_errors("Listening to other processes"):
                return await hear_other_processes(
                    self._database, self._on_notification, lambda: self.publish(TopicUpdate(JOBS))
                )
            await asyncio.sleep(LISTEN_AGAIN_S)

    def _on_notification(self, news: str) -> None:
        sender, topic, value = news.split("/")
        if sender != self._name:
            self.publish(TopicUpdate(topic, int(value)))
