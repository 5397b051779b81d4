"""Languages that are English in another alphabet, so that any Latin word left on a screen has missed translation."""

import re
from contextlib import contextmanager
from importlib import import_module
from string import ascii_lowercase

import pytest
from babel.messages import Catalog, pofile

from bot.hosting.catalogues import forms, template

# Real codes, so that Babel's dates and durations come in the same alphabet.
CYRILLIC, GREEK = "bg", "el"
LETTERS = {CYRILLIC: "абцдефгхийклмнопярстувшжюз", GREEK: "αβψδεφγηιξκλμνοπθρστυωςχύζ"}
KEPT = re.compile(r"(\{\w+\}|`[^`]*`)")


def disguised(text, language):
    letters = LETTERS[language]
    table = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), letters + letters.upper())
    return "".join(part if KEPT.fullmatch(part) else part.translate(table) for part in KEPT.split(text))


@contextmanager
def pseudo_languages(folder):
    """Generated from what extraction finds, so a sentence that it misses stays English too."""
    sentences = [sentence for sentence in template() if sentence.id]
    for language in LETTERS:
        catalogue = Catalog(language, fuzzy=False)
        for sentence in sentences:
            texts = tuple(disguised(text, language) for text in forms(sentence.id))
            catalogue.add(sentence.id, texts if sentence.pluralizable else texts[0], context=sentence.context)
        with (folder / f"{language}.po").open("wb") as file:
            pofile.write_po(file, catalogue)
    module = import_module("bot.i18n.languages")
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(module, "LOCALES", folder)
            module.languages.cache_clear()
            yield
    finally:
        module.languages.cache_clear()
        module.catalogue.cache_clear()
