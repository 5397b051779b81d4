"""Every catalogue is whole, current, and fits the code that fills it in."""

import ast
import re
from functools import cache
from string import Formatter

import pytest
from babel import Locale
from babel.messages.plurals import get_plural

from bot.chat.client import translator
from bot.game import errors
from bot.hosting.catalogues import SOURCE, forms, read, template
from bot.hosting.sentences import KEYWORDS
from bot.i18n.languages import catalogue, languages

TRANSLATED = languages()[1:]
template = cache(template)
MARKS = ("**", "`", "\n")


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def commands_in(text):
    return sorted(re.findall(r"`(/[^`]*)`", text))


def faults_of(entry, plural_forms):
    english, translations = forms(entry.id), forms(entry.string)
    if entry.fuzzy or not all(translations):
        yield "is not translated"
        return
    if len(translations) != (plural_forms if entry.pluralizable else 1):
        yield "has the wrong number of plural forms"
    if entry.context == translator.CONTEXT and len(translations[0]) > 100:
        yield "is over 100 characters"
    wanted = placeholders(english[-1])
    for number, text in enumerate(translations):
        # A form may leave the number out only where it stands for one number alone, which Russian's first does not.
        may_omit = {"count"} if entry.pluralizable and number == 0 and plural_forms == 2 else set()
        if not wanted - may_omit <= placeholders(text) <= wanted | placeholders(english[0]):
            yield "changes a placeholder"
        if commands_in(text) != commands_in(english[-1]):
            yield "changes a command"
        if any(text.count(mark) != english[-1].count(mark) for mark in MARKS):
            yield "changes the formatting"


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_whole_and_current(language):
    """If entries are missing or stale, run `make catalogues`."""
    entries = read(language)
    assert {(entry.context, entry.id) for entry in entries} == {(entry.context, entry.id) for entry in template()}
    faults = [
        f"{entry.id!r} {fault}" for entry in entries if entry.id for fault in faults_of(entry, entries.num_plurals)
    ]
    assert faults == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_plural_rule_is_the_languages_own(language):
    assert read(language).num_plurals == get_plural(language).num_plurals
    form_of_category = {}
    for number in range(1, 200):
        category, form = Locale.parse(language).plural_form(number), catalogue(language).plural(number)
        assert form_of_category.setdefault(category, form) == form
    assert len(set(form_of_category.values())) == len(form_of_category)


def calls():
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
                yield f"{file.name}:{node.lineno}", node


def test_no_refusal_is_raised_in_bare_english_and_no_sentence_is_built_before_it_is_looked_up():
    refusals, pending = set(), [errors.Refusal]
    while pending:
        refusals.add((kind := pending.pop()).__name__)
        pending += kind.__subclasses__()
    bare = [
        place
        for place, call in calls()
        if (call.func.id in refusals and isinstance(call.args[0], ast.Constant | ast.JoinedStr))
        or (call.func.id in KEYWORDS and isinstance(call.args[0], ast.JoinedStr | ast.BinOp))
    ]
    assert bare == []
