"""A language's typed words come from its catalogue alone. Two small ones are made here."""

from importlib import import_module
from random import Random

import pytest
from babel.messages import Catalog, pofile

from bot.game.board.fleet import NAMED_FLEETS, fleet_label, fleet_title, parse_fleet
from bot.game.board.rules import make_rules
from bot.game.board.ship_names import ship_name
from bot.game.errors import Unreadable
from bot.game.parsing.clock_text import parse_clock
from bot.game.parsing.coordinates import cell_in_full, cell_in_words, parse_cells
from bot.game.parsing.typed_words import _word_lists
from bot.game.placing.layout import format_layout, parse_layout
from bot.game.placing.placement import random_layout
from bot.i18n.formats import duration
from bot.i18n.languages import languages, speaking
from tests.support.games import STANDARD

# Regional codes, so that they are never taken for a real catalogue.
RUSSIAN, JAPANESE, PORTUGUESE = "ru_KZ", "ja_JP", "pt_AO"
TYPED_WORDS = {
    RUSSIAN: {
        "": "огонь|стреляю|по|в|и",
        **{"row": "строка|ряд", "column": "столбец", "cell": "клетки", "ship": "корабля"},
        **{"to": "до", "right": "вправо", "down": "вниз"},
    },
    JAPANESE: {
        "": "を|の|と|に|発射|まで",
        **{"row": "行|行目", "column": "列|列目", "cell": "マス", "ship": "隻|船"},
        **{"to": "から", "right": "横|右", "down": "縦|下", "half": "半"},
    },
    PORTUGUESE: {"": "e|em", "row": "linha", "column": "coluna", "to": "a|até"},
}
SENTENCES = {
    RUSSIAN: {"row {row}, column {column}": "строка {row}, столбец {column}", "Ship": "Корабль"},
    JAPANESE: {
        "row {row}, column {column}": "{row}行{column}列",
        "{cell} ({row_and_column})": "{cell}（{row_and_column}）",
        "{ship_class} {number}": "{ship_class}{number}",
        "Ship": "艦",
        "Carrier": "空母",
    },
    PORTUGUESE: {},
}
CLASSIC = {RUSSIAN: "классический", JAPANESE: "クラシック", PORTUGUESE: "clássica"}


@pytest.fixture(scope="module", autouse=True)
def _small_catalogues(tmp_path_factory):
    folder, module = tmp_path_factory.mktemp("locales"), import_module("bot.i18n.languages")
    for real in module.LOCALES.glob("*.po"):
        (folder / real.name).write_bytes(real.read_bytes())
    for language, words in TYPED_WORDS.items():
        catalogue = Catalog(language, fuzzy=False)
        for word, spellings in words.items():
            catalogue.add(_word_lists()[word], spellings, context="typed words")
        for english, translated in SENTENCES[language].items():
            catalogue.add(english, translated)
        catalogue.add("classic", CLASSIC[language], context="fleet")
        with (folder / f"{language}.po").open("wb") as file:
            pofile.write_po(file, catalogue)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "LOCALES", folder)
        languages.cache_clear()
        yield
    languages.cache_clear()


@pytest.mark.parametrize("language", [*languages(), *TYPED_WORDS])
def test_whatever_the_bot_writes_in_a_language_it_reads_back(language):
    with speaking(language):
        for cell in (0, 26, 99):
            written = cell_in_words(STANDARD, cell), cell_in_full(STANDARD, cell).translated()
            assert [parse_cells(STANDARD, text) for text in written] == [(cell,), (cell,)]
        for fleet in (*NAMED_FLEETS.values(), parse_fleet("4,2,2")):
            assert parse_fleet(fleet_label(fleet)) == fleet
            rules = make_rules(fleet=fleet.spec, spacing=False)
            layout = random_layout(rules, Random(1))
            places = enumerate(format_layout(rules, layout).split())
            named = [f"{ship_name(fleet, ship).translated()} {place}" for ship, place in places]
            assert parse_layout(rules, ", ".join(reversed(named))) == layout
        assert [parse_fleet(fleet_title(fleet)) for fleet in NAMED_FLEETS.values()] == list(NAMED_FLEETS.values())
        for seconds in (120, 150, 300, 21 * 60, 3600, 5400, 8 * 3600, 86_400, 90_061, 3 * 86_400):
            assert parse_clock(duration(seconds)) == seconds


@pytest.mark.parametrize("language", [*languages(), *TYPED_WORDS])
def test_english_is_always_understood(language):
    with speaking(language):
        assert parse_cells(STANDARD, "fire at row 2, column 5 and E 1") == (14, 40)
        assert parse_layout(make_rules(fleet="2,2"), "Ship 2 A1 right, B1 to B2") == (0b11 << 10, 0b11)
        assert parse_fleet("classic").spec == "classic"
        assert parse_fleet("2 ships of 3 cells").spec == "3,3"
        assert [parse_clock(typed) for typed in ("an hour", "1h30", "10m", "1d")] == [3600, 5400, 600, 86_400]


@pytest.mark.parametrize(
    ("language", "cells", "layout", "fleet", "clock"),
    [
        (RUSSIAN, "Стреляю в B5 и ряд 3, столбец 1!", "Корабль 2 C1 вниз, A1 до A3", "2 корабля по 3 клетки", "1ч30"),
        (RUSSIAN, "огонь по 2,5 и 3,1", "A1 вправо и C1 вниз", "2х3", "1,5 часа"),
        (JAPANESE, "2行目の5列目とC1に発射", "艦2をC1から下、艦1をA1からA3まで", "3マスの船2隻", "1時間半"),
        (JAPANESE, "５列２行、３行１列。", "A1横C1縦", "2隻3マス", "90分"),
        (PORTUGUESE, "2,5 e linha C coluna 1", "A1 a A3 e C1 ate E1", "3 e 3", "1 hora e 30 minutos"),
    ],
)
def test_a_languages_own_words_are_understood(language, cells, layout, fleet, clock):
    rules = make_rules(ships=2)
    with speaking(language):
        assert parse_cells(rules, cells) == (14, 20)
        assert format_layout(rules, parse_layout(rules, layout)) == "A1h C1v"
        assert parse_fleet(fleet).spec == "3,3"
        assert parse_clock(clock) == 5400


@pytest.mark.parametrize("typed", ["В5", "в 5", "5 в", "строка В столбец 5", "A1 и В2"])
def test_a_lone_cyrillic_row_letter_is_refused_even_where_it_is_a_word(typed):
    with speaking(RUSSIAN), pytest.raises(Unreadable, match="В is a Cyrillic letter"):
        parse_cells(STANDARD, typed)


def test_a_word_of_one_latin_letter_is_still_a_row():
    with speaking(PORTUGUESE):
        assert parse_cells(STANDARD, "e 5, E6 e linha E coluna 7") == (44, 45, 46)


def test_one_languages_words_are_not_anothers():
    with speaking(JAPANESE), pytest.raises(Unreadable, match="огонь"):
        parse_cells(STANDARD, "огонь B5")
