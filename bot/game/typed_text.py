"""Reduces what any keyboard produces to plain ASCII, without guessing."""

import unicodedata

from bot.game.errors import Unreadable

MAX_INPUT_LENGTH = 600


def plain_text(text: str) -> str:
    """Lower case, with single spaces, and with digits, commas and dashes in their ASCII forms."""
    if len(text) > MAX_INPUT_LENGTH:
        raise Unreadable(f"that is longer than {MAX_INPUT_LENGTH} characters.")
    if not text.isascii():
        text = "".join(map(_plain_character, text))
    return " ".join(text.lower().split())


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
        return "?"
    folded = unicodedata.normalize("NFKC", character)
    if character.isalpha() and not folded.isascii():
        raise Unreadable(_foreign_letter(character, name))
    return folded


def _foreign_letter(letter: str, name: str) -> str:
    script = name.partition(" ")[0].title()
    if script in ("Cyrillic", "Greek"):
        return (
            f"{letter} is a {script} letter. One that looks like a Latin letter can have another place in its "
            "own alphabet, so I never guess: use A to Z or numbers."
        )
    return f"{letter} is not one of the letters A to Z."
