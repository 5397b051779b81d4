"""Reads a start or a deadline: `2h`, `3 days`, `18:00`, `6pm`, `tomorrow 18:00`, `sat 18:00` or `2027-01-31 18:00`."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from babel import dates

from bot.game.errors import Unreadable
from bot.game.parsing.clock_text import read_duration
from bot.game.parsing.typed_text import folded
from bot.game.parsing.typed_words import in_both_languages
from bot.i18n.languages import current_language
from bot.i18n.messages import Message, pgettext

FURTHEST_S = 30 * 86_400

_TIME_OF_DAY = re.compile(r"(?P<day>.*?)(?<![\d:])(?P<hour>\d{1,2})(?::(?P<minute>\d\d))? ?(?P<half>am|pm)?")
_HOUR_WITH_AN_H = re.compile(r"(?<=\D )(\d{1,2}) ?h ?(\d\d)?$")  # As in "samedi 18h30". Alone, that is a delay.
_LONGEST_LITTLE_WORD = 3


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
    if not plain.isdigit() and (delay_s := read_duration(plain.removeprefix("in "))) is not None:
        return When(delay_s=delay_s)
    found = _TIME_OF_DAY.fullmatch(_HOUR_WITH_AN_H.sub(lambda hour: f"{hour[1]}:{hour[2] or '00'}", plain))
    if found and (found["minute"] or found["half"]):
        with suppress(ValueError, OverflowError):
            return When(at=_next_such_time(found["day"], _time_of_day(found), zone, now, max(now, after)))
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
        word = _day_word_in(_unaccented(typed), {*days_ahead, *weekdays})
        if word in days_ahead:
            return [coming[days_ahead[word]]]
        if word in weekdays:
            return [day for day in coming if day.weekday() == weekdays[word]]
    return [date.fromisoformat(typed)]


def _day_word_in(typed: str, day_words: set[str]) -> str:
    """Passes over the little words around one, as in "el sábado a las". Empty if anything else is there."""
    if typed in day_words:
        return typed
    words = [each for each in typed.split() if each in day_words or not _is_little(each)]
    return words[0] if len(words) == 1 else ""


def _is_little(word: str) -> bool:
    return word.isalpha() and len(word) <= _LONGEST_LITTLE_WORD


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded(text)))


def _day_words() -> tuple[dict[str, int], dict[str, int]]:
    """The words for today and tomorrow, and those for the days of the week."""
    spellings = pgettext("typed words", "today|tonight"), pgettext("typed words", "tomorrow")
    days_ahead = {_unaccented(word): ahead for ahead, words in enumerate(spellings) for word in words.split("|")}
    names = [dates.get_day_names(width, locale=current_language()) for width in ("wide", "abbreviated")]
    return days_ahead, {_unaccented(name).strip("."): weekday for each in names for weekday, name in each.items()}
