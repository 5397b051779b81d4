"""Charges CPU, holds of the event loop and SQL statements to whichever call is under way."""

import selectors
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Cost:
    name: str
    cpu_s: float = 0
    longest_hold_s: float = 0
    statements: int = 0


class Meter(selectors.DefaultSelector):
    """The event loop's selector. All that the loop does between two looks at its sockets is one hold."""

    def __init__(self, statements: list[str]) -> None:
        """`statements` grows by each one that is sent."""
        super().__init__()
        self._statements = statements
        self._calls: dict[str, list[Cost]] = defaultdict(list)
        self._under_way = [Cost("the benchmark itself")]
        self._held_since = self._charged_until = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        self._charge()
        ready = super().select(timeout)
        self._held_since = time.thread_time()
        return ready

    @contextmanager
    def measuring(self, name: str) -> Iterator[Cost]:
        """A call within another, such as a job that follows a reply, is charged only to itself."""
        self._charge()
        cost = Cost(name)
        self._under_way.append(cost)
        try:
            yield cost
        finally:
            self._charge()
            self._under_way = [each for each in self._under_way if each is not cost]
        self._calls[cost.name].append(cost)

    def worst(self) -> dict[str, Cost]:
        """Each figure is the highest among the calls of that name."""
        return {
            name: Cost(
                name,
                max(call.cpu_s for call in calls),
                max(call.longest_hold_s for call in calls),
                max(call.statements for call in calls),
            )
            for name, calls in self._calls.items()
        }

    def _charge(self) -> None:
        cost, in_the_loop, in_all_threads = self._under_way[-1], time.thread_time(), time.process_time()
        cost.longest_hold_s = max(cost.longest_hold_s, in_the_loop - self._held_since)
        cost.cpu_s += in_all_threads - self._charged_until
        cost.statements += len(self._statements)
        self._statements.clear()
        self._held_since, self._charged_until = in_the_loop, in_all_threads
