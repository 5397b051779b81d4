"""When a series of tournaments comes round: at the same local time, whatever the clocks do."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from enum import StrEnum
from itertools import count

from bot.game.parsing.zone_text import zone_named

EMPTY_EDITIONS_TO_PAUSE = 3
BREAK_S = 3600  # Between one edition's deadline and the next one's start.


class Every(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"

    @property
    def days(self) -> int:
        """At the least."""
        return {Every.DAILY: 1, Every.WEEKLY: 7, Every.MONTHLY: 28}[self]


@dataclass(frozen=True, slots=True)
class Repeat:
    every: Every
    zone: str | None
    first_at: int  # Its local time and day are those of every edition.
    due_at: int  # This edition's, even if it starts early or late.
    empty: int = 0  # Editions in a row that nobody has entered.
    on_server_clock: bool = False  # Whether it keeps its time of day when the server's zone changes.

    @property
    def is_paused(self) -> bool:
        return self.empty >= EMPTY_EDITIONS_TO_PAUSE

    def next_after(self, at: int) -> int:
        """The start of a later edition than this one."""
        first = datetime.fromtimestamp(self.first_at, zone_named(self.zone))
        starts = (int(self._edition(first, number).timestamp()) for number in count())
        return next(start for start in starts if start > max(at, self.due_at))

    def in_zone(self, zone: str | None) -> "Repeat":
        """On the same days and at the same time of day, by that zone's clocks."""

        def same_on_the_clock(at: int) -> int:
            local = datetime.fromtimestamp(at, zone_named(self.zone))
            return int(local.replace(tzinfo=zone_named(zone)).timestamp())

        first_at, due_at = same_on_the_clock(self.first_at), same_on_the_clock(self.due_at)
        return replace(self, zone=zone, first_at=first_at, due_at=due_at)

    def _edition(self, first: datetime, number: int) -> datetime:
        if self.every is not Every.MONTHLY:
            return first + timedelta(days=number * self.every.days)
        years, month = divmod(first.month - 1 + number, 12)
        year = first.year + years
        return first.replace(year, month + 1, min(first.day, monthrange(year, month + 1)[1]))


def month_starts(zone: tzinfo, now: int) -> tuple[int, int]:
    """Of this month and the next."""
    today = datetime.fromtimestamp(now, zone)
    this = datetime(today.year, today.month, 1, tzinfo=zone)
    return int(this.timestamp()), int((this + timedelta(days=31)).replace(day=1).timestamp())
