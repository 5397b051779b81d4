"""Brings the `.po` files up to date with the source. Run as `python -m bot.hosting.catalogues [NEW_LANGUAGE…]`."""

import sys
from pathlib import Path

from babel.messages import Catalog, pofile

from bot.chat.client import translator
from bot.chat.client.features import FEATURES
from bot.hosting.sentences import sentences_in
from bot.i18n.languages import LOCALES
from bot.web.core.texts import page_sentences

SOURCE = Path(__file__).parents[1]
HEADER = "# Battleship for Discord. Model-translated: no native speaker has reviewed it."


def template() -> Catalog:
    """Every sentence that a player can read."""
    found = Catalog()
    for file in sorted(SOURCE.rglob("*.py")):
        place = file.relative_to(SOURCE.parent).as_posix()
        for text, context, notes in sentences_in(file):
            found.add(text, locations=[(place, 0)], auto_comments=notes, context=context)
    for file, text, notes in page_sentences():
        found.add(text, locations=[(file.relative_to(SOURCE.parent).as_posix(), 0)], auto_comments=notes)
    for text in translator.descriptions(command for feature in FEATURES for command in feature.commands):
        found.add(text, auto_comments=["At most 100 characters."], context=translator.CONTEXT)
    for message in found:
        message.flags.discard("python-format")  # Babel takes the "% a" of a legend for a placeholder.
    return found


def read(language: str) -> Catalog:
    with (LOCALES / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update(language: str, sentences: Catalog) -> int:
    """Adds new sentences and drops those that have gone. Returns how many are left to translate."""
    file = LOCALES / f"{language}.po"
    catalogue = read(language) if file.exists() else Catalog(language, header_comment=HEADER, fuzzy=False)
    catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as opened:
        pofile.write_po(opened, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    return sum(1 for message in catalogue if not all(forms(message.string or "")))


def forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    """The one text of a plain sentence, or each of a plural's."""
    return [text] if isinstance(text, str) else list(text)


def main(new_languages: list[str]) -> None:
    sentences = template()
    for language in sorted({*new_languages, *(file.stem for file in LOCALES.glob("*.po"))}):
        print(f"{LOCALES / language}.po: {update(language, sentences)} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
