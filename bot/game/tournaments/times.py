"""Reads a start or a deadline: `2h`, `3 days`, `18:00`, `6pm`, `tomorrow 18:00`, `sat 18:00` or `2027-01-31 18:00`."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from babel import dates

from bot.game.clock_text import read_duration
from bot.game.errors import Unreadable
from bot.game.typed_text import folded
from bot.game.typed_words import in_both_languages
from bot.i18n import Message, current_language, pgettext

FURTHEST_S = 30 * 86_400

_TIME_OF_DAY = re.compile(r"(?P<day>.*?)(?<![\d:])(?P<hour>\d{1,2})(?::(?P<minute>\d\d))? ?(?P<half>am|pm)?")


class When(NamedTuple):
    at: int | None = None
    delay_s: int = 0

    def after(self, beginning: int) -> int:
        return beginning + self.delay_s if self.at is None else self.at


def parse_when(text: str, zone: tzinfo, now: int, after: int = 0) -> When:
    """A time without a date is the first that follows both `now` and `after`.

    A bare number is refused, since it could be an hour or a delay.
    """
    plain = folded(text).strip("`'\". ")
    found = _TIME_OF_DAY.fullmatch(plain)
    if found and (found["minute"] or found["half"]):
        with suppress(ValueError, OverflowError):
            return When(at=_next_such_time(found["day"], _time_of_day(found), zone, now, max(now, after)))
    elif not plain.isdigit() and (delay_s := read_duration(plain.removeprefix("in "))) is not None:
        return When(delay_s=delay_s)
    raise Unreadable(
        Message(
            "give a delay such as `2h` or `3 days`, or a time such as `18:00`, `Saturday 18:00` or `2030-12-31 18:00`."
        )
    )


def _time_of_day(found: re.Match[str]) -> time:
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError("no such hour")
        hour = hour % 12 + (12 if found["half"] == "pm" else 0)
    return time(hour, int(found["minute"] or 0))


def _next_such_time(typed_day: str, time_of_day: time, zone: tzinfo, now: int, after: int) -> int:
    day_alone = re.sub(r"\bat $", "", typed_day).strip(" ,.")
    days = _days_meant(day_alone, datetime.fromtimestamp(now, zone).date())
    times = [int(datetime.combine(day, time_of_day, zone).timestamp()) for day in days]
    return next((at for at in times if at > after), times[0])


def _days_meant(typed: str, today: date) -> list[date]:
    coming = [today + timedelta(days) for days in range(FURTHEST_S // 86_400 + 8)]
    if not typed:
        return coming
    for days_ahead, weekdays in in_both_languages(_day_words):
        if typed in days_ahead:
            return [coming[days_ahead[typed]]]
        if typed in weekdays:
            return [day for day in coming if day.weekday() == weekdays[typed]]
    return [date.fromisoformat(typed)]


def _day_words() -> tuple[dict[str, int], dict[str, int]]:
    """The words for today and tomorrow, and those for the days of the week."""
    spellings = pgettext("typed words", "today|tonight"), pgettext("typed words", "tomorrow")
    days_ahead = {folded(word): ahead for ahead, words in enumerate(spellings) for word in words.split("|")}
    names = [dates.get_day_names(width, locale=current_language()) for width in ("wide", "abbreviated")]
    return days_ahead, {folded(name).strip("."): weekday for each in names for weekday, name in each.items()}
