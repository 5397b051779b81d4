"""The calendar of the standings: UTC days, ISO weeks and months."""

from datetime import UTC, datetime
from enum import StrEnum

from db.standings.records import ALL_TIME

DAY_S = 86_400


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    DAY = "day"  # Kept for the daily board only.

    def key(self, at: int) -> str:
        """The stored name of the period that holds `at`."""
        if self is Period.ALL:
            return ALL_TIME
        pattern = {Period.MONTH: "%Y-%m", Period.WEEK: "%G-W%V", Period.DAY: "%Y-%m-%d"}[self]
        return datetime.fromtimestamp(at, UTC).strftime(pattern)

    def start(self, at: int) -> int:
        if self is Period.ALL:
            return 0
        date = datetime.fromtimestamp(at, UTC)
        days_in = {Period.MONTH: date.day - 1, Period.WEEK: date.weekday(), Period.DAY: 0}[self]
        return (at // DAY_S - days_in) * DAY_S
