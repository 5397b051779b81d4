"""Names that people chose: what is kept of them, and how those that read the same are told apart."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.game.errors import IncorrectInput
from bot.i18n.messages import Message

LONGEST_NAME = 24
_JOINERS = "\u200c\u200d\u180e"  # Persian, Indic and Mongolian spelling, and emoji, need these.
_FIRST_TAG, _LAST_TAG = "\U000e0020", "\U000e007f"  # They spell a flag such as Scotland's.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # Letters and symbols that draw nothing.


def printable_name(name: str) -> str:
    """Without control characters and marks that change the direction of writing. Empty if nothing of it can be seen."""
    kept = "".join(each for each in name if each.isprintable() or each in _JOINERS or _FIRST_TAG <= each <= _LAST_TAG)
    return kept.strip() if any(map(_can_be_seen, kept)) else ""


def tidy_name(typed: str) -> str:
    """Printable, and on one line."""
    return " ".join(printable_name(" ".join(typed.split())).split())


def checked_name(typed: str) -> str:
    """A guest's or a bot's. It may be empty, and an alias then stands in."""
    name = tidy_name(typed)
    if len(name) > LONGEST_NAME:
        raise IncorrectInput(Message("a name has at most {most} characters.", most=LONGEST_NAME))
    return name


def told_apart(names: Iterable[str]) -> list[str]:
    """A name that reads like an earlier one gets a number."""
    distinct: dict[str, str] = {}
    for name in names:
        numbered, number = name, 1
        while _as_read(numbered) in distinct:
            number += 1
            numbered = f"{name} ({number})"
        distinct[_as_read(numbered)] = numbered
    return list(distinct.values())


@lru_cache(maxsize=4096)  # A party's screen asks for every name many times.
def _as_read(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if _can_be_seen(each) or _is_a_vowel_sign(each))


def _is_a_vowel_sign(character: str) -> bool:
    """Or an accent. A variation selector is the one kind of mark that adds nothing to read."""
    return unicodedata.category(character)[0] == "M" and "VARIATION" not in unicodedata.name(character)


def _can_be_seen(character: str) -> bool:
    """By itself: a letter, a number, punctuation or a symbol."""
    return unicodedata.category(character)[0] in "LNPS" and character not in _BLANKS
