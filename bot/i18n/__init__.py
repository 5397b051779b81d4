"""Everything that a player reads passes through here, as a whole sentence with named values.

`_`, `ngettext` and `pgettext` give text in the language being spoken. The rules and the service do not know their
reader, so they return a `Message` or a `Plural`, which a front end translates.
"""

from bot.i18n.languages import ENGLISH, cached_per_language, closest_language, current_language, languages, speaking
from bot.i18n.messages import Message, Plural, Translatable, _, ngettext, pgettext, translate

__all__ = [
    "ENGLISH",
    "Message",
    "Plural",
    "Translatable",
    "_",
    "cached_per_language",
    "closest_language",
    "current_language",
    "languages",
    "ngettext",
    "pgettext",
    "speaking",
    "translate",
]
