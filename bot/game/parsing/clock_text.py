"""Reads a time per turn: `10m`, `1h30`, `an hour and a half`, or any duration as the bot writes it."""

import re
from typing import Literal

from babel import units

from bot.game.errors import IncorrectInput, Unreadable
from bot.game.match.states import Pace
from bot.game.parsing.typed_text import single_spaced, undecorated
from bot.game.parsing.typed_words import Glossary, in_both_languages, meanings, number_meanings
from bot.i18n.languages import cached_per_language, current_language
from bot.i18n.messages import Message, pgettext

SHORTEST_TURN_S, DEFAULT_TURN_S, LONGEST_TURN_S = 120, 600, 3 * 86_400
SHORTEST_HUNT_S, DEFAULT_HUNT_S, LONGEST_HUNT_S = 3600, 2 * 86_400, 14 * 86_400

USUAL_TIMES_S = {  # The default comes first.
    Pace.LIVE: (DEFAULT_TURN_S, SHORTEST_TURN_S, 300, 3600, 8 * 3600, 86_400, LONGEST_TURN_S),
    Pace.OWN: (DEFAULT_HUNT_S, SHORTEST_HUNT_S, 8 * 3600, 86_400, 7 * 86_400, LONGEST_HUNT_S),
}

_UNITS_S = {"week": 7 * 86_400, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_NEXT_SMALLER = {"day": "hour", "hour": "minute", "minute": "second"}
_UNIT = "|".join(_UNITS_S)
_AMOUNT = rf"(\d{{1,9}}(?:[.,]\d+)?)[ -]*({_UNIT})[ ,]*"
_IN_EVERY_PLURAL_FORM = (0, 1, 2, 3, 5, 11, 21, 100, 1.5)


def parse_clock(text: str) -> int:
    """Seconds per turn from text such as `10m`, `1h 30m` or `3 days`. A bare number is minutes."""
    if (seconds := read_duration(text)) is None:
        raise Unreadable(Message("`clock` is a time per turn, such as `10m`, `2 hours` or `1d`."))
    return checked_time(Pace.LIVE, seconds)


def time_for(pace: Pace, text: str | None = None) -> int:
    """Seconds for a turn, or at one's own pace for the whole hunt."""
    if text is None:
        return USUAL_TIMES_S[pace][0]
    return parse_clock(text) if pace is Pace.LIVE else checked_time(pace, read_duration(text) or 0)


def checked_time(pace: Pace, seconds: int) -> int:
    if pace is Pace.LIVE and not SHORTEST_TURN_S <= seconds <= LONGEST_TURN_S:
        raise IncorrectInput(Message("`clock` runs from 2 minutes to 3 days per turn."))
    if pace is Pace.OWN and not SHORTEST_HUNT_S <= seconds <= LONGEST_HUNT_S:
        raise IncorrectInput(Message("at your own pace, `clock` is the time for the whole hunt, from `1h` to `14d`."))
    return seconds


def read_duration(text: str) -> int | None:
    """In seconds, or None if the text is no duration."""
    plain = _glossary().rewrite(re.sub("[()]", " ", undecorated(text).replace("½", " half ")))
    plain = _with_every_unit(_with_halves_as_numbers(plain.strip(" ,/")))
    if not re.fullmatch(f"(?:{_AMOUNT})+", plain):
        return None
    return round(sum(float(amount.replace(",", ".")) * _UNITS_S[unit] for amount, unit in re.findall(_AMOUNT, plain)))


def _with_halves_as_numbers(plain: str) -> str:
    plain = re.sub(rf"^({_UNIT}) half", r"1 \1 half", plain)
    plain = re.sub(r"(?<=\d) half", ".5", plain)
    plain = re.sub(rf"({_UNIT}) half$", r"\1 0.5 \1", plain)
    return single_spaced(re.sub(r"^half(?: 1\b)?", "0.5", plain))


def _with_every_unit(plain: str) -> str:
    if plain in _UNITS_S:
        return f"1 {plain}"
    if re.fullmatch(r"\d+(?:[.,]\d+)?", plain):
        return f"{plain} minute"
    if unfinished := re.search(r"(day|hour|minute) \d+$", plain):  # As in 1h30.
        return f"{plain} {_NEXT_SMALLER[unfinished[1]]}"
    return plain


@cached_per_language()
def _glossary() -> Glossary:
    english, own = in_both_languages(_units_in_the_catalogue)
    beginnings = {word[:end]: unit for word, unit in english.items() for end in range(1, len(word) + 1)}
    # Later ones win: `d` is a day in every language, but no English abbreviation hides a whole word of another.
    time_units = _units_in_babel("narrow") | _units_in_babel("short") | beginnings | own | _units_in_babel("long")
    return Glossary(meanings("", "half") | number_meanings() | time_units)


def _units_in_the_catalogue() -> dict[str, str]:
    spellings = {
        # Translators: this and the next four need only list what people type beyond the standard words and
        # abbreviations for the unit, which are understood already.
        "second": pgettext("typed words", "seconds|secs"),
        "minute": pgettext("typed words", "minutes|mins"),
        "hour": pgettext("typed words", "hours|hrs"),
        "day": pgettext("typed words", "days"),
        "week": pgettext("typed words", "weeks|wks"),
    }
    return {word: unit for unit, words in spellings.items() for word in words.split("|")}


def _units_in_babel(length: Literal["long", "short", "narrow"]) -> dict[str, str]:
    words = {}
    for unit in _UNITS_S:
        for amount in _IN_EVERY_PLURAL_FORM:
            written = units.format_unit(amount, f"duration-{unit}", length, locale=current_language())
            words[re.sub(r"\d+(?:[.,]\d+)?", "", written).strip()] = unit
    return words
