"""Numbers, lists, dates and durations in the language being spoken, the same in text and in pictures."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from babel import Locale, dates, lists, numbers, units

from bot.i18n.languages import ENGLISH, current_language
from bot.i18n.messages import Translatable, translate

_UNITS_S = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
# Japanese and Chinese put no space there.
_BESIDE_AN_IDEOGRAPH = re.compile(r" (?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff]) ")
_AFTER_A_WIDE_STOP = re.compile("(?<=[。！？]) ")


def whole(number: int) -> str:
    """With the language's separator for thousands."""
    return numbers.format_decimal(number, locale=_locale(current_language()))


def decimal(number: float, places: int = 1) -> str:
    rounded = round(number, places) + 0.0  # Adding zero turns -0.0 into 0.0.
    return numbers.format_decimal(rounded, "0." + "0" * places if places else "0", _locale(current_language()))


def signed(luck: float) -> str:
    """With one decimal, and no sign before zero."""
    return ("+" if round(luck, 1) > 0 else "") + decimal(luck)


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < chance <= 0.005:
        return "<" + _percent(1, current_language())
    return _percent(99 if 0.99 < chance < 1 - 1e-6 else round(chance * 100), current_language())


def listed(parts: Iterable[str | Translatable], joined_by: Literal["and", "or", "commas"] = "commas") -> str:
    words, language = [translate(part) for part in parts], current_language()
    if joined_by == "commas":
        return _comma(language).join(words)
    return lists.format_list(words, "or" if joined_by == "or" else "standard", _locale(language))


def duration(seconds: int) -> str:
    """Such as `1 hour 30 minutes`."""
    parts = []
    for unit, size in _UNITS_S:
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(units.format_unit(amount, f"duration-{unit}", locale=_locale(current_language())))
    return _BESIDE_AN_IDEOGRAPH.sub("", " ".join(parts))


def from_now(seconds: int) -> str:
    """Such as `in 5 hours`."""
    return dates.format_timedelta(seconds, "minute", add_direction=True, locale=_locale(current_language()))


def date(at: int) -> str:
    """The UTC day of a time in seconds since the Unix epoch."""
    return dates.format_date(datetime.fromtimestamp(at, UTC), "medium", _locale(current_language()))


def language_name(language: str) -> str:
    """As its own speakers write it."""
    name = _locale(language).get_display_name() or language
    return name[:1].upper() + name[1:]


class Listed(Translatable):
    """A list as a value of a `Message`."""

    def __init__(self, parts: Iterable[str | Translatable], joined_by: Literal["and", "or", "commas"] = "commas"):
        self.parts, self.joined_by = tuple(parts), joined_by

    def translated(self) -> str:
        return listed(self.parts, self.joined_by)


class Sentences(Translatable):
    """Whole sentences, one after another."""

    def __init__(self, *sentences: str | Translatable) -> None:
        self.sentences = sentences

    def translated(self) -> str:
        return _AFTER_A_WIDE_STOP.sub("", " ".join(map(translate, self.sentences)))


@lru_cache(maxsize=64)
def _locale(language: str) -> Locale:
    return Locale.parse(language or ENGLISH)


@lru_cache(maxsize=1024)
def _percent(hundredths: int, language: str) -> str:
    return numbers.format_percent(hundredths / 100, locale=_locale(language))


@lru_cache(maxsize=64)
def _comma(language: str) -> str:
    pattern: str = _locale(language).list_patterns["standard"]["middle"]
    return pattern.format("", "")


class Duration(Translatable):
    """A time as a value of a `Message`."""

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds

    def translated(self) -> str:
        return duration(self.seconds)
