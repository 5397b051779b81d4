"""Rewrites the words of a date and a time, in any language, as the few English ones that `time_text` reads."""

from babel import dates

from bot.game.parsing.typed_words import Glossary, in_both_languages
from bot.i18n.languages import cached_per_language, current_language
from bot.i18n.messages import pgettext

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]


@cached_per_language()
def time_glossary() -> Glossary:
    """A word that is both a day and a month, as `mar` is in Spanish, becomes both, with a bar between them."""
    english, own = in_both_languages(_words)
    (english_days, english_months), (own_days, own_months) = in_both_languages(_calendar_names)
    days, months = english_days | own_days, english_months | own_months
    both = {word: f"{days[word]}|{months[word]}" for word in days.keys() & months.keys()}
    return Glossary(english | days | months | both | own)


def _calendar_names() -> tuple[dict[str, str], dict[str, str]]:
    days: dict[str, str] = {}
    months: dict[str, str] = {}
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            for number, name in dates.get_day_names(width, context, current_language()).items():
                # People leave out the second half of "sexta-feira", and the end of "金曜日".
                days |= dict.fromkeys([name, name.partition("-")[0], name.replace("曜日", "曜")], WEEKDAYS[number])
            for number, name in dates.get_month_names(width, context, current_language()).items():
                months[name] = MONTHS[number - 1]
    # Russian says "в пятницу".
    days |= {name[:-1] + "у": day for name, day in days.items() if name.endswith("а")}
    days |= {"tues": "tuesday", "weds": "wednesday", "thur": "thursday", "thurs": "thursday"}
    return _bare(days), _bare(months | {"sept": "september"})


def _bare(names: dict[str, str]) -> dict[str, str]:
    return {name.lower().strip("."): meaning for name, meaning in names.items() if not name[0].isdigit()}


def _words() -> dict[str, str]:
    spellings = {
        # Translators: the little words around a date or a time, which change nothing: "on the 3rd at 6".
        "at": pgettext("typed words", "at|on|the|of|this|in|by|until|st|nd|rd|th"),
        "today": pgettext("typed words", "today"),
        "today evening": pgettext("typed words", "tonight"),
        "tomorrow": pgettext("typed words", "tomorrow|tmrw"),
        "next": pgettext("typed words", "next|coming"),
        "am": pgettext("typed words", "am|morning"),
        "pm": pgettext("typed words", "pm|afternoon"),
        "evening": pgettext("typed words", "evening|eve|night"),
        "noon": pgettext("typed words", "noon|midday"),
        "midnight": pgettext("typed words", "midnight"),
        # Translators: what follows the hour of a time of day, as in "20 Uhr".
        "oclock": pgettext("typed words", "h|o clock"),
    }
    return {word: meaning for meaning, words in spellings.items() for word in words.split("|")}
