"""Reduces what any keyboard produces to plain text, without guessing."""

import re
import unicodedata

from bot.game.errors import Unreadable
from bot.i18n.messages import Message

MAX_INPUT_LENGTH = 600
_LONGEST_QUOTE = 20
_ORNAMENTS = "`´^~|+\u20e3"  # Those that Unicode does not file under punctuation or pictures.


def plain_text(text: str) -> str:
    """Lower case, with single spaces, and with digits, commas and dashes in their ASCII forms.

    Refuses letters other than A to Z.
    """
    plain = folded(text)
    if not plain.isascii():
        for word in re.findall(r"[^\W\d_]+", plain):
            if any(letter.isalpha() and not letter.isascii() for letter in word):
                raise Unreadable(_foreign_letter(word) if len(word) == 1 else unknown_word(word))
    return plain


def folded(text: str) -> str:
    """Like `plain_text`, but words of any script stay."""
    if len(text) > MAX_INPUT_LENGTH:
        raise Unreadable(Message("that is longer than {most} characters.", most=MAX_INPUT_LENGTH))
    if not text.isascii():
        text = unicodedata.normalize("NFC", "".join(map(_plain_character, text)))
    return single_spaced(text.lower())


def undecorated(text: str) -> str:
    """Folded, and without the quotes, emoji, bold marks and sentence punctuation around a value.

    Round brackets stay, each set apart by spaces.
    """
    plain = re.sub(r"[\[\]{}<>\"'`]", " ", folded(text))
    plain = re.sub(r"[()]", r" \g<0> ", plain)
    return single_spaced(re.sub(r"(?:[^\w ,;/()-]|_)+", _unless_meaningful, plain))


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def unknown_word(word: str) -> Message:
    return Message("I do not understand “{word}”.", word=quotable(word))


def quotable(typed: str) -> str:
    """A short piece of what was typed, with nothing that could format a message or mention anybody."""
    harmless = "".join(character for character in typed if character.isalnum() or character in " ,.-")
    return harmless if len(harmless) <= _LONGEST_QUOTE else harmless[:_LONGEST_QUOTE] + "…"


def _unless_meaningful(marks: re.Match[str]) -> str:
    before, after = marks.string[: marks.start()][-1:], marks.string[marks.end() :][:1]
    inside_a_number = after.isdigit() and (before.isdigit() or marks[0] == ".")  # 2.5 must not become 2 5.
    stands_for_a_value = marks[0].startswith("??") and not before.strip()
    if inside_a_number or stands_for_a_value:
        return marks[0]
    return "".join(" " if _is_ornament(mark) else mark for mark in marks[0])


def _is_ornament(mark: str) -> bool:
    category = unicodedata.category(mark)
    return category.startswith("P") or category in ("So", "Sk") or mark in _ORNAMENTS


def _plain_character(character: str) -> str:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "Cf" or "VARIATION SELECTOR" in name or "FILLER" in name:
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Po" and name.endswith(("COMMA", "SEMICOLON")):
        return ","
    if category == "Pd" or name == "MINUS SIGN":
        return "-"
    if category in ("No", "Nl"):  # Folding would read 2² as 22.
        return character
    return unicodedata.normalize("NFKC", character)


def _foreign_letter(letter: str) -> Message:
    script, capital = unicodedata.name(letter, "").partition(" ")[0], letter.upper()
    if script == "CYRILLIC":
        return Message(
            "{letter} is a Cyrillic letter. One that looks like a Latin letter can have another place in its "
            "own alphabet, so I never guess: use A to Z or numbers.",
            letter=capital,
        )
    if script == "GREEK":
        return Message(
            "{letter} is a Greek letter. One that looks like a Latin letter can have another place in its "
            "own alphabet, so I never guess: use A to Z or numbers.",
            letter=capital,
        )
    return Message("{letter} is not one of the letters A to Z.", letter=letter)
