"""The calendar of the standings: UTC days, ISO weeks and months."""

from datetime import UTC, datetime
from enum import StrEnum

from db.results import ALL_TIME

DAY_S = 86_400


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def key(self, now: int) -> str:
        """The stored name of the period that holds `now`."""
        if self is Period.ALL:
            return ALL_TIME
        return datetime.fromtimestamp(now, UTC).strftime("%Y-%m" if self is Period.MONTH else "%G-W%V")
