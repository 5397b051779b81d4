"""A person's name within a sentence."""

from bot.i18n.messages import _


def isolated(name: str) -> str:
    """So that a name written from right to left does not reorder the words around it."""
    printable = "".join(character for character in name if character.isprintable() or character == "\u200d")
    return f"\u2068{printable or _('Anonymous')}\u2069"
