"""A person's name within a sentence."""

from bot.game.parsing.names import printable_name
from bot.i18n.messages import _


def isolated(name: str) -> str:
    """So that a name written from right to left does not reorder the words around it."""
    return f"\u2068{printable_name(name) or _('Anonymous')}\u2069"
