"""The page's own words. Its scripts hold them in English, and get the translations from the server's catalogue."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.messages.extract import extract_from_file

from bot.i18n.languages import catalogue

STATIC = Path(__file__).parents[1] / "static"
_IN_EVERY_PLURAL_FORM = (1_000_000, 21, 11, 5, 2, 0, 1)


class PageSentence(NamedTuple):
    file: Path
    text: str | tuple[str, ...]  # A plural has two forms.
    notes: list[str]


@cache
def page_sentences() -> list[PageSentence]:
    scripts = (file for file in sorted(STATIC.rglob("*.js")) if "vendor" not in file.parts)
    return [
        PageSentence(file, text, notes)
        for file in scripts
        for _line, text, notes, _context in extract_from_file(
            "javascript", file, {"_": None, "ngettext": (1, 2)}, ["Translators:"], {"parse_template_string": True}, True
        )
    ]


@cache
def texts_in(language: str) -> dict[str, str | dict[str, str]]:
    """By their English. A plural has a text for each of the categories that a browser knows, such as `few`."""
    words, category = catalogue(language), Locale.parse(language).plural_form
    texts: dict[str, str | dict[str, str]] = {}
    for _file, text, _notes in page_sentences():
        if isinstance(text, str):
            texts[text] = words.gettext(text)
        else:
            texts[text[0]] = {
                category(count): words.ngettext(text[0], text[1], count) for count in _IN_EVERY_PLURAL_FORM
            }
    return {english: text for english, text in texts.items() if text != english}
