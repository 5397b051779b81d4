import re

import pytest
from discord import app_commands

from bot.chat.client.features import FEATURES
from bot.i18n.languages import languages
from bot.render.pictures.drawing import lettering
from tests.i18n.pseudo import CYRILLIC, GREEK, pseudo_languages
from tests.i18n.tour import NAMES, Tour, play_everything

NAMED = "TestBot|UTC|SHA|Ελληνικά|Σεεκλύ Λεαγυε"  # The last is the weekly league, in its server's language.
ALIAS = r"[A-Z][a-z]+[A-Z][a-z]+\d+"  # The same in every language, so that a rival can be recognised.
NOT_PROSE = re.compile(
    r"\\?\[bot\\?\]|"  # Like an alias, the mark is the same in every language.
    rf"{ALIAS}|```.*?```|`[^`]*`|https?://\S+|<[@#t][^>]*>|(?:\b|__)(?:{'|'.join(NAMES)}|{NAMED})(?:\b|__)",
    re.DOTALL,
)
ALPHABETS = {"Latin": "[A-Za-z]{2,}", "the player's": "[а-яА-Я]+", "the server's": "[α-ωΑ-Ω]+"}


def every_command_and_button():
    commands = [command for feature in FEATURES for command in feature.commands]
    leaves = [leaf for c in commands for leaf in (c.commands if isinstance(c, app_commands.Group) else [c])]
    return {f"/{leaf.qualified_name}" for leaf in leaves} | {name for feature in FEATURES for name in feature.buttons}


@pytest.fixture
def lettered(monkeypatch):
    """Every text that is drawn into a picture."""
    texts, stencil = set(), lettering._stencil
    monkeypatch.setattr(lettering, "_stencil", lambda text, size: texts.add(text) or stencil(text, size))
    return texts


def stray_words(shown):
    is_a_notice = re.fullmatch(r"<@\d+>, [^\n]*\n(https://\S+|\n[^\n]*)", shown.text)
    expected = "the player's" if shown.private or is_a_notice else "the server's"
    prose = NOT_PROSE.sub(" ", shown.text)
    return [word for name, pattern in ALPHABETS.items() if name != expected for word in re.findall(pattern, prose)]


@pytest.mark.slow
async def test_every_word_is_translated_for_whoever_reads_it(server, clock, tmp_path, lettered):
    with pseudo_languages(tmp_path):
        tour = Tour(server, clock)
        await tour.speak(CYRILLIC, GREEK)
        await play_everything(tour)
    assert sorted((shown.step, *words[:6]) for shown in tour.shown if (words := stray_words(shown))) == []
    assert [text for text in lettered if re.search(ALPHABETS["Latin"], NOT_PROSE.sub(" ", text))] == []
    assert every_command_and_button() - tour.used == set()
    assert tour.failed == set()


@pytest.mark.slow
@pytest.mark.parametrize("language", languages()[1:])
async def test_every_screen_can_be_built_and_fits_discord_in_each_language(server, clock, language):
    tour = Tour(server, clock)
    await tour.speak(language, language)
    await play_everything(tour)
    assert tour.failed == set()
    assert [shown.text for shown in tour.shown if re.search(r"\{\w+\}", shown.text)] == []
