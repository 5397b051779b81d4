"""Sentences with named values, translated now or later. The first arguments must be literals, to be extracted."""

from collections.abc import Mapping

from bot.i18n.languages import ENGLISH, catalogue, current_language, speaking


def _(text: str, /, **values: object) -> str:
    return _filled(catalogue(current_language()).gettext(text), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Either form may use `{count}`."""
    return _filled(catalogue(current_language()).ngettext(singular, plural, count), {"count": count, **values})


def pgettext(context: str, text: str, /, **values: object) -> str:
    """For a short text whose translation depends on where it stands."""
    return _filled(catalogue(current_language()).pgettext(context, text), values)


class Translatable:
    """Words whose reader is not known yet. `str()` gives them in English.

    It is no ABC, since `isinstance` on one is slow, and every value of every sentence is tested.
    """

    def translated(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        with speaking(ENGLISH):
            return self.translated()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class Message(Translatable):
    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def translated(self) -> str:
        return _(self.text, **self.values)


class Plural(Translatable):
    def __init__(self, singular: str, plural: str, count: int, /, **values: object) -> None:
        self.singular, self.plural, self.count, self.values = singular, plural, count, values

    def translated(self) -> str:
        return ngettext(self.singular, self.plural, self.count, **self.values)


def translate(words: str | Translatable) -> str:
    return words if isinstance(words, str) else words.translated()


def _filled(text: str, values: Mapping[str, object]) -> str:
    """Values are put in once and never read as a pattern, so a player's braces stay text."""
    if not values:
        return text
    return text.format_map(
        {name: value.translated() if isinstance(value, Translatable) else value for name, value in values.items()}
    )
