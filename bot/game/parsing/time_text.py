"""Reads a start or a deadline: a delay such as `2h`, or a time such as `sat 8pm EST`. No word is ever passed over."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from babel import dates

from bot.game.errors import Unreadable
from bot.game.parsing.clock_text import read_duration
from bot.game.parsing.time_words import MONTHS, WEEKDAYS, time_glossary
from bot.game.parsing.typed_text import folded
from bot.game.parsing.zone_text import city_of, zone_named, zones_meant
from bot.i18n.formats import Listed, duration
from bot.i18n.languages import ENGLISH, current_language
from bot.i18n.messages import Message

FURTHEST_S = 30 * 86_400
LONGEST_ZONE_WORDS = 3
FIRST_HOUR_OF_THE_DAY, FIRST_HOUR_OF_THE_EVENING = 7, 5

_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")
_HOUR_OR_DELAY = re.compile(r"(\d{1,2}) ?h ?(\d\d)?")
_MONTH = rf"(?:\w+\|)?(?P<month>{'|'.join(MONTHS)})"
_NOT_AN_HOUR = r"(?![\d:]|\.\d| (?:am|pm|oclock))"
_YEAR = r"(?:(?: at)? (?P<year>\d{4}))?"
_DATES = (
    r"(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)日?",
    r"(?P<month>\d\d?)月 ?(?P<day>\d\d?)日",
    rf"(?<![\d:.])(?P<day>\d\d?)\.?(?: at)* {_MONTH}{_YEAR}",
    rf"{_MONTH}(?: at)? (?P<day>\d\d?){_NOT_AN_HOUR}{_YEAR}",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})?",
    r"(?P<day>\d\d?)(?P<either_order>/)(?P<month>\d\d?)(?:/(?P<year>\d{4}))?",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)(?= .*\d:\d)",
)
_TIMES = (
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::00)?(?: oclock)?",
    r"(?P<hour>\d\d?) oclock(?: (?P<minute>\d\d?|半))?",
    r"(?P<hour>\d\d?)(?P<minute>)",
)


@dataclass(frozen=True, slots=True)
class When:
    """Two are equal if they mean the same moment. How it was said matters only to a series."""

    at: int | None = None
    delay_s: int = 0
    zone: str | None = field(default=None, compare=False)  # The one that it named.
    on_server_clock: bool = field(default=False, compare=False)  # A time of day that named no zone.

    def after(self, beginning: int) -> int:
        return beginning + self.delay_s if self.at is None else self.at


class Readings(NamedTuple):
    whens: list[When]  # The likeliest first.
    is_a_toss_up: bool = False


def parse_when(text: str, zone: tzinfo, now: int, after: int = 0) -> When:
    """A time without a date is the first that follows both `now` and `after`."""
    whens, is_a_toss_up = readings_of(text, zone, now, after)
    if not whens:
        raise Unreadable(
            Message(
                "give a delay such as `2h` or `3 days`, "
                "or a time such as `18:00`, `Saturday 18:00` or `2030-12-31 18:00`."
            )
        )
    if is_a_toss_up:
        readings = Listed((f"`{when_in_words(when, zone)}`" for when in whens), "or")
        raise Unreadable(Message("that could be {readings}. Give one.", readings=readings))
    return whens[0]


def when_in_words(when: When, zone: tzinfo) -> str:
    """It reads back as the same time, since Discord sends a suggestion's label once that is edited."""
    if when.at is None:
        return duration(when.delay_s)
    zone = zone_named(when.zone) if when.zone else zone
    moment = datetime.fromtimestamp(when.at, zone)
    return (
        f"{dates.format_skeleton('MMMEd', moment, zone, locale=current_language())}, {moment:%H:%M} ({city_of(zone)})"
    )


def readings_of(text: str, zone: tzinfo, now: int, after: int = 0) -> Readings:
    plain = folded(text).strip("`'\". ")
    if stamp := _DISCORD_TIMESTAMP.fullmatch(plain):
        return Readings([When(at=int(stamp[1]))])
    if re.fullmatch(r"\d+(?:,\d+|\.\d)?", plain):  # An hour, or a number of minutes?
        return Readings([])
    delay_s = None if re.fullmatch(r"[\d.]+", plain) else read_duration(plain.removeprefix("in "))
    hour = _HOUR_OR_DELAY.fullmatch(plain)
    if delay_s is None:
        return _times_in(plain, zone, now, max(now, after))
    if delay_s <= 86_400 and _begins_with_at(plain):
        return _times_after_at(plain, _times_in(plain, zone, now, max(now, after)), delay_s)
    if not (hour and FIRST_HOUR_OF_THE_DAY <= int(hour[1]) < 24):
        return Readings([When(delay_s=delay_s)])
    time_of_day, delay = _times_in(plain, zone, now, max(now, after)).whens[:1], When(delay_s=delay_s)
    if current_language() == ENGLISH and not hour[2]:
        return Readings([delay, *time_of_day])
    return Readings([*time_of_day, delay], is_a_toss_up=int(hour[1]) <= 12 and bool(time_of_day))


def _begins_with_at(plain: str) -> bool:
    """A delay's reader passes over that word, so `at 8` would be 8 minutes. `in 8` and `a day` are delays."""
    first = time_glossary().first_word(plain)
    return first is not None and first[0] == "at" and not re.match(r"in |a \D+$", plain)


def _times_after_at(plain: str, times: Readings, delay_s: int) -> Readings:
    """Some languages have one word for `at` and `for`, so a small number of hours could be either."""
    if times.whens and not plain[-1].isdigit() and delay_s <= 12 * 3600:
        return Readings([*times.whens, When(delay_s=delay_s)], is_a_toss_up=True)
    return times


def _times_in(plain: str, zone: tzinfo, now: int, after: int) -> Readings:
    for rest, zones in _ways_to_split_off_a_zone(plain):
        with suppress(ValueError, OverflowError):
            is_as_suggested = zones == [str(zone)] and plain.endswith(")")  # A label names the server's zone too.
            if not zones or is_as_suggested:
                whens, is_a_toss_up = _times_in_zone(rest, zone, now, after)
                return Readings([replace(when, on_server_clock=True) for when in dict.fromkeys(whens)], is_a_toss_up)
            found = {name: _times_in_zone(rest, zone_named(name), now, after) for name in zones}
            named = (replace(when, zone=name) for name, each in found.items() for when in each.whens)
            return Readings(list(dict.fromkeys(named)), len(zones) > 1 or found[zones[0]].is_a_toss_up)
    return Readings([])


def _ways_to_split_off_a_zone(plain: str) -> Iterator[tuple[str, list[str]]]:
    words = re.sub(r"[(),]", " ", re.sub(r"\b([ap])\.m\.?", r"\1m", plain)).split()
    yield " ".join(words), []
    for length in range(LONGEST_ZONE_WORDS, 0, -1):
        for first in reversed(range(len(words) - length + 1)):
            if zones := zones_meant(" ".join(words[first : first + length])):
                yield " ".join(words[:first] + words[first + length :]), zones


def _times_in_zone(typed: str, zone: tzinfo, now: int, after: int) -> Readings:
    """Raises ValueError unless every word is understood."""
    today = datetime.fromtimestamp(now, zone).date()
    typed = re.sub(r"(\d+月) ?(\d+)日", r"\1\2_", typed)  # Or the 日 of a date would be Sunday, and its 月 Monday.
    typed = re.sub(r"(?<=\d)月", "~", re.sub(r"(?<=[^\W\d])\.|['’]", " ", typed))
    text = time_glossary().rewrite(typed).replace("~", "月").replace("_", "日")
    typed_date, text = _take(_DATES, text)
    clock, text = _take(_TIMES, text.replace("noon", "12 pm").replace("midnight", "24"))
    words = {word.partition("|")[0] for word in text.split()} - {"at"}
    halves, weekdays = words & {"am", "pm", "evening"}, words & set(WEEKDAYS)
    if clock is None or words - halves - weekdays - {"today", "tomorrow", "next"} or len(weekdays) > 1:
        raise ValueError("a word is left over")
    day_choices = _dates_meant(typed_date, today) if typed_date else [_days_from(today)]
    whens = []
    for days in day_choices:
        days = [day for day in days if _is_called(day, words, today)]
        for since_midnight in _times_of_day(clock, halves):
            times = [int((datetime.combine(day, time(), zone) + since_midnight).timestamp()) for day in days]
            coming = [at for at in times if at > after] or times
            whens += [When(at=at) for at in coming[: 2 if "next" in words else 1]]
    if not whens or ("next" in words and not weekdays):
        raise ValueError("no such day")
    soon = [when for when in whens if now < when.after(now) <= after + FURTHEST_S] or whens[:1]
    return Readings(soon, is_a_toss_up=len(day_choices) > 1 and len({when.after(0) // 86_400 for when in soon}) > 1)


def _take(patterns: Sequence[str], text: str) -> tuple[dict[str, str] | None, str]:
    """The parts of the first pattern that is there, and the text without it."""
    for pattern in patterns:
        if found := re.search(rf"(?<!\d){pattern}(?!\d)", text):
            return found.groupdict(""), f"{text[: found.start()]} {text[found.end() :]}"
    return None, text


def _times_of_day(clock: dict[str, str], halves: set[str]) -> list[timedelta]:
    hour, minute = int(clock["hour"]), 30 if clock["minute"] == "半" else int(clock["minute"] or 0)
    if not halves:
        hours = [hour, hour + 12] if 0 < hour < 12 and not clock["hour"].startswith("0") else [hour]
    elif halves == {"am"}:
        hours = [hour % 12] if 0 < hour <= 12 else []
    elif halves == {"pm"}:
        hours = [hour % 12 + 12] if 0 < hour < 24 else []
    else:  # "Tonight at 1" must not be read as 13:00.
        is_evening = hour % 12 >= FIRST_HOUR_OF_THE_EVENING and "am" not in halves
        if is_evening:
            hours = [hour % 12 + 12]
        elif hour == 24:
            hours = [hour]
        else:
            hours = []
    times = [timedelta(hours=each, minutes=minute) for each in hours if minute < 60 and hour <= 24]
    return [each for each in times if each <= timedelta(days=1)]


def _days_from(today: date) -> list[date]:
    return [today + timedelta(days) for days in range(2 * FURTHEST_S // 86_400)]


def _dates_meant(typed: dict[str, str], today: date) -> list[list[date]]:
    """For each way to read it, the days that it could be. `3/4` is in March to some and in April to others."""
    day = int(typed["day"])
    month = MONTHS.index(typed["month"]) + 1 if typed["month"] in MONTHS else int(typed["month"])
    years = [int(typed["year"])] if typed.get("year") else [today.year, today.year + 1]
    orders = {(month, day), (day, month)} if typed.get("either_order") else {(month, day)}
    choices = []
    for order in sorted(orders):
        days = []
        for year in years:
            with suppress(ValueError):
                days.append(date(year, *order))
        if days:
            choices.append(days)
    return choices


def _is_called(day: date, words: set[str], today: date) -> bool:
    names = {WEEKDAYS[day.weekday()], {0: "today", 1: "tomorrow"}.get((day - today).days, "")}
    return words & {*WEEKDAYS, "today", "tomorrow"} <= names and not ("next" in words and day == today)
