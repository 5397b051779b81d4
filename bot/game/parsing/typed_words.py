"""The words that players may type. Each language's catalogue lists its own, and English is always understood too."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from bot.game.parsing.typed_text import single_spaced, undecorated
from bot.i18n.languages import ENGLISH, speaking
from bot.i18n.messages import pgettext

T = TypeVar("T")

_SPACED_LETTER = r"[^\W\d_\u0e00-\u0eff\u2e80-\ud7ff]"  # Thai, Chinese, Japanese and Korean join their words.
_NOT_MID_WORD = f"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))"
_BEFORE_A_VALUE = r"(?= (?:[^\W\d],?\d|\d+,\d|<))"  # A cell, or the token of a ship's name.


def _word_lists() -> dict[str, str]:
    return {
        # Translators: every "typed words" entry lists what a player may type, with | between the spellings. Give as
        # many as are natural, with their endings, and include each form that your other translations show. English
        # always works, so do not repeat it. This one holds words to pass over: "fire at B5", "A1 and B2", the "of"
        # in "2 ships of 3 cells", "10 minutes per turn", and particles such as を, の and まで.
        "": pgettext(
            "typed words",
            "fire|shoot|aim|target|place|layout|fleet|clock|please|and|then|at|on|from|of|with|the|my|each|long|"
            "facing|going|default|per turn|a turn|each turn|per move",
        ),
        "row": pgettext("typed words", "row|rows|line"),
        "column": pgettext("typed words", "column|columns|col"),
        "cell": pgettext("typed words", "cell|cells|square|squares"),
        # Translators: include the counter word, if your language puts one after a number of ships.
        "ship": pgettext("typed words", "ship|ships|boat|boats"),
        # Translators: the word between the two ends of a ship, as in "A1 to A5" or "A1からA5".
        "to": pgettext("typed words", "to|through"),
        # Translators: this and the next three are the ways that a ship can run from its cell. Whole words only.
        "right": pgettext("typed words", "horizontal|horizontally|across|right|rightwards|east"),
        "down": pgettext("typed words", "vertical|vertically|down|downward|downwards|south"),
        "left": pgettext("typed words", "left|leftwards|west"),
        "up": pgettext("typed words", "up|upward|upwards|north"),
        # Translators: as in "half an hour" and "an hour and a half".
        "half": pgettext("typed words", "half|a half|half a|half an"),
    }


def _number_words() -> str:
    # Translators: 1 to 10 in order, with | between numbers and a space between the forms of one number.
    return pgettext("typed words", "one a an|two|three|four|five|six|seven|eight|nine|ten")


def in_both_languages(words: Callable[[], T]) -> tuple[T, T]:
    """In English, and then in the language being spoken."""
    with speaking(ENGLISH):
        english = words()
    return english, words()


def meanings(*wanted: str) -> dict[str, str]:
    """Each spelling of the words wanted, with its plain English. The words to pass over mean the empty string."""
    lists = in_both_languages(_word_lists)
    return {spelling: word for word in wanted for each in lists for spelling in each[word].split("|")}


def number_meanings() -> dict[str, str]:
    numbers: dict[str, str] = {}
    for words in in_both_languages(_number_words):
        for number, forms in enumerate(words.split("|"), 1):
            numbers |= dict.fromkeys(forms.split(), str(number))
    return numbers


class Glossary:
    """Rewrites the words that it knows as their meanings, so that a parser needs to know no language."""

    def __init__(self, meanings: Mapping[str, str], *, letters_are_rows: bool = False) -> None:
        """With `letters_are_rows`, a word of one letter, such as "e" for "and", counts only before a whole cell."""
        spellings = {form: meaning for word, meaning in meanings.items() for form in _forms(undecorated(word)) if form}
        self._meanings = {_squeezed(spelling): meaning for spelling, meaning in spellings.items()}
        longest_first = sorted(spellings, key=len, reverse=True)
        any_word = "|".join(_pattern_of(spelling, letters_are_rows) for spelling in longest_first)
        self._pattern = re.compile(f"{_NOT_MID_WORD}(?:{any_word}){_NOT_MID_WORD}")

    def rewrite(self, plain: str) -> str:
        return single_spaced(self._pattern.sub(lambda word: f" {self._meanings[_squeezed(word[0])]} ", plain))

    def first_word(self, plain: str) -> tuple[str, str] | None:
        """The meaning of the word that `plain` begins with, and the rest."""
        word = self._pattern.match(plain)
        return (self._meanings[_squeezed(word[0])], plain[word.end() :]) if word else None


def _forms(spelling: str) -> Iterable[str]:
    """Many leave out the accents. A lone accented letter keeps its own, or it would be a row."""
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spelling)))
    return (spelling, bare) if len(spelling) > 1 else (spelling,)


def _squeezed(spelling: str) -> str:
    return re.sub("[ -]", "", spelling)


def _pattern_of(spelling: str, letters_are_rows: bool) -> str:
    pattern = "[ -]?".join(map(re.escape, re.split("[ -]+", spelling)))
    if letters_are_rows and re.fullmatch(_SPACED_LETTER, spelling):
        return rf"(?<!\S){pattern}{_BEFORE_A_VALUE}"
    if spelling[-1].isdigit():
        pattern += r"(?!,?\d)"  # In "Cruiser 1,1h" the 1 is a row.
    return pattern
