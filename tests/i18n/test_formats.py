import pickle

import pytest

from bot.game.errors import NextStep, OffBoard
from bot.i18n import formats
from bot.i18n.languages import cached_per_language, speaking
from bot.i18n.messages import Message, Plural, _
from bot.service.core.errors import Busy


@pytest.mark.parametrize(
    ("chance", "written"), [(0, "0%"), (0.004, "<1%"), (0.006, "1%"), (0.5, "50%"), (0.999, "99%"), (1, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, written):
    assert formats.percent(chance) == written


def test_zero_has_no_sign():
    assert [formats.signed(luck) for luck in (-0.04, 0.04, 1.26, -3)] == ["0.0", "0.0", "+1.3", "-3.0"]


def test_formats_follow_the_language():
    with speaking("de"):
        written = formats.decimal(1.5), formats.duration(5400), formats.listed("abc", "or")
    assert written == ("1,5", "1 Stunde 30 Minuten", "a, b oder c")


def test_remembered_words_are_kept_apart_by_language_and_by_argument():
    asked = []

    @cached_per_language()
    def say(number):
        asked.append(number)
        return formats.decimal(number)

    with speaking("de"):
        assert [say(1.5), say(2.5), say(1.5)] == ["1,5", "2,5", "1,5"]
    assert say(1.5) == "1.5"
    assert asked == [1.5, 2.5, 1.5]


def test_a_players_braces_stay_text():
    assert _("Hello {name}", name="{0.__class__}") == "Hello {0.__class__}"


def test_a_refusal_comes_back_whole_from_another_process():
    cause = Message("only {ships}", ships=Plural("{count} ship", "{count} ships", 1))
    off_board, busy = pickle.loads(pickle.dumps([OffBoard(cause, NextStep.SHOW_BOARD), Busy()]))
    assert str(off_board) == "Incorrect input: only 1 ship"
    assert off_board.next_step == NextStep.SHOW_BOARD
    assert type(busy) is Busy
    assert str(busy) == str(Busy())


def test_japanese_has_no_stray_spaces():
    with speaking("ja"):
        assert formats.duration(5400) == "1時間30分"
        assert formats.Sentences("一。", "二。").translated() == "一。二。"
