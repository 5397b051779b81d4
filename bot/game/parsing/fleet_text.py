"""Reads a fleet as typed: `classic`, `4,3,3,2`, `1×4, 2×3`, `two ships of three cells`."""

import re

from bot.game.errors import Unreadable
from bot.game.parsing.typed_text import folded, single_spaced, undecorated
from bot.game.parsing.typed_words import Glossary, in_both_languages, meanings, number_meanings
from bot.i18n.formats import Listed
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import Message, pgettext

ShipGroup = tuple[int, int]  # How many ships, and their length.

_TIMES = re.compile(r"(?<=\d) ?[x×*х] ?(?=\d)")  # The last is the Cyrillic letter.
_STORED = re.compile(r"[0-9]{1,2}(?:,[0-9]{1,2}){0,99}")
_WAYS_TO_WRITE_A_GROUP = tuple(
    re.compile(rf"{group}(?!\d)[ ,;/+-]*")
    for group in (
        r"(?P<ships>\d+) ship (?P<length>\d+)(?:[ -]+cell)?",
        r"(?P<ships>\d+) (?P<length>\d+)[ -]+cell ship",
        r"(?P<length>\d+)[ -]+cell(?: ship)? (?P<ships>\d+) ship",
        r"(?P<ships>)(?P<length>\d+)(?:[ -]+cell(?: ship)?)?",
    )
)


def fleet_titles() -> dict[str, str]:
    """By the fleet's name. A fleet of the player's own has none."""
    return {
        # Translators: the names of fleets, which players may type too.
        "classic": pgettext("fleet", "classic"),
        # Translators: a fleet of four ships. Use no digit, which would read as the length of a ship.
        "four": pgettext("fleet", "four"),
        "russian": pgettext("fleet", "russian"),
        # Translators: stands before the lengths of a fleet that the player made up.
        "": pgettext("fleet", "your own"),
    }


def read_fleet(text: str) -> tuple[str, list[ShipGroup]]:
    """The name, which may be empty, and the ships that are listed after it."""
    if _STORED.fullmatch(text):  # Every game that is loaded comes this way, so it takes no detour through words.
        return "", [(1, int(length)) for length in text.split(",")]
    plain = undecorated(_TIMES.sub("×", folded(text)))
    plain = _words().rewrite(single_spaced(re.sub("[()]", " ", plain))).strip(" ,/")
    name = ""
    # In "four ships of 3 cells" and "four 3-cell ships", the name is a number.
    if named := re.match(r"(classic|russian|four(?! ship| \w+[ -]+cell))\b[ ,-]*", plain):
        name, plain = named[1], plain[named.end() :]
    groups = _groups(_numbers().rewrite(plain.replace("×", " ship ")))
    runs_on = name and groups and not re.search("[:(]", folded(text))  # "four 3" is no label.
    if groups is None or not (name or groups) or runs_on:
        names = Listed(title for spec, title in fleet_titles().items() if spec)
        raise Unreadable(Message("a fleet is {names}, or ship lengths such as `4,3,3,2` or `2x3`.", names=names))
    return name, groups


def _groups(plain: str) -> list[ShipGroup] | None:
    rest, groups = re.sub(r"^(?:(?:ship|cell) )+", "", plain), []
    while rest:
        ways = (pattern.match(rest) for pattern in _WAYS_TO_WRITE_A_GROUP)
        if (group := next(filter(None, ways), None)) is None:
            return None
        groups.append((int(group["ships"] or 1), int(group["length"])))
        rest = rest[group.end() :]
    return groups


@cached_per_language()
def _words() -> Glossary:
    names = {title: spec for titles in in_both_languages(fleet_titles) for spec, title in titles.items()}
    return Glossary(meanings("", "cell", "ship") | names)


@cached_per_language()
def _numbers() -> Glossary:
    return Glossary(number_meanings())
