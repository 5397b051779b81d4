from gettext import NullTranslations

import pytest

from bot.game.errors import NextStep, Refusal
from bot.i18n import messages
from bot.i18n.languages import current_language, speaking
from bot.i18n.messages import Message
from bot.terminal import language
from bot.terminal.language import in_players_language
from bot.terminal.words import Command, help_text, read_command, refusal_text

WORDS = {"hint": "ヒント", "place": "配置|並べる", "exit|quit": "終了", "No.": "いいえ。"}


class Japanese(NullTranslations):
    def gettext(self, message):
        return WORDS.get(message, message)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def japanese(monkeypatch):
    monkeypatch.setattr(messages, "catalogue", lambda code: Japanese() if code == "ja_JP" else NullTranslations())
    monkeypatch.setattr(language, "closest_language", lambda locale: locale.partition(".")[0])


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("/EXIT", (Command.EXIT, "")),
        (" “hint” ", (Command.HINT, "")),
        ("?", (Command.HELP, "")),
        ("place!", (Command.PLACE, "")),
        ("`place A1h C3v`", (Command.PLACE, "a1h c3v")),
        *((shot, (Command.FIRE, shot)) for shot in ("fire b5", "h 5", "exits", "", "x" * 601)),
    ],
)
def test_a_line_is_a_command_or_a_shot(line, read):
    assert read_command(line) == read


@pytest.mark.usefixtures("japanese")
def test_commands_are_shown_and_read_in_the_language_and_in_english():
    with speaking("ja_JP"):
        assert "\n  配置      arrange" in help_text.translated()
        assert [read_command(line)[0] for line in ("ヒント", "hint", "終了")] == ["hint", "hint", "exit"]
        assert read_command("並べるA1h") == (Command.PLACE, "a1h")


@pytest.mark.usefixtures("japanese")
@pytest.mark.parametrize(
    ("locales", "spoken"),
    [(("", "", "ja_JP.UTF-8"), "ja_JP"), (("", "ja_JP", "de_DE"), "ja_JP"), (("en", "ja_JP", "ja_JP"), "en")],
)
def test_the_environment_chooses_the_language(monkeypatch, locales, spoken):
    for name, locale in zip(("LC_ALL", "LC_MESSAGES", "LANG"), locales, strict=True):
        monkeypatch.setenv(name, locale)
    with in_players_language():
        assert current_language() == spoken
    with pytest.raises(Refusal, match="いいえ" if spoken == "ja_JP" else "No"), in_players_language():
        raise Refusal(Message("No."))


@pytest.mark.parametrize("step", NextStep)
def test_every_next_step_is_worded_without_a_slash_command(step):
    said = refusal_text(Refusal(Message("No."), step))
    assert said.startswith("No. ") is True
    assert "/" not in said
