"""Rewrites cells that are given in words, such as `fire at row 2, column 5!`, in the short form `2,5`."""

import re

from bot.game.parsing.typed_text import undecorated
from bot.game.parsing.typed_words import Glossary, meanings
from bot.i18n.languages import cached_per_language

_ROW, _COLUMN, _GAP = r"(?P<row>-?\d+|[a-z])", r"(?P<column>-?\d+)", r"[ ,;/]*"
_WORD_FIRST = (
    re.compile(rf"\brow {_ROW}{_GAP}column {_COLUMN}(?!,?\d)"),
    re.compile(rf"\bcolumn {_COLUMN}{_GAP}row {_ROW}(?!\w|,\d)"),
)
_NUMBER_FIRST = (
    re.compile(rf"(?<!\w){_ROW} row{_GAP}{_COLUMN} column\b"),
    re.compile(rf"(?<!\w){_COLUMN} column{_GAP}{_ROW} row\b"),
)
_ROW_OR_COLUMN = re.compile(r"\b(?:row|column)\b")
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)(?= (?:row|column)\b)")
_NAME_THEN_WORDS = re.compile(r"([a-z]\d+) \( ([^()]*\brow\b[^()]*) \)")


def cell_meanings() -> dict[str, str]:
    return dict.fromkeys(meanings("", "cell"), "") | meanings("row", "column")


@cached_per_language()
def _glossary() -> Glossary:
    return Glossary(cell_meanings(), letters_are_rows=True)


def short_form(text: str, glossary: Glossary | None = None) -> str:
    """A cell that is given both ways, as in `C7 (row 3, column 7)`, becomes `c7=3,7`."""
    glossary = glossary or _glossary()
    plain = glossary.rewrite(undecorated(text))
    if not _ROW_OR_COLUMN.search(plain):
        return plain
    plain = _NAME_THEN_WORDS.sub(r"\1=\2", _ORDINAL_ENDING.sub("", plain))
    for patterns in (_WORD_FIRST, _NUMBER_FIRST):
        short = plain
        for pattern in patterns:
            short = pattern.sub(r"\g<row>,\g<column>", short)
        if not _ROW_OR_COLUMN.search(short):
            return glossary.rewrite(short)  # Only now does a word of one letter stand before a whole cell.
    return plain


def without_row_and_column(plain: str) -> str:
    """What is left of half a cell, such as `row 2`."""
    return _ROW_OR_COLUMN.sub("", plain).strip()
