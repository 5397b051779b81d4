"""The installed program speaks each reader's language."""

from dataclasses import dataclass

import pytest

from bot.chat.client.translator import CONTEXT
from bot.i18n.languages import ENGLISH, catalogue, languages, speaking
from bot.i18n.messages import _
from tests.loopback.member import Member
from tests.loopback.server import visible_text
from tests.process.conftest import battleship, bot, discord, environment
from tests.process.support import until

pytestmark = pytest.mark.slow

__all__ = ["battleship", "bot", "discord", "environment"]

LANGUAGE_OF_LOCALE = {"es-ES": "es", "es-419": "es", "pt-BR": "pt_BR", "fr": "fr", "de": "de", "ru": "ru", "ja": "ja"}
LONGEST_COMMAND = 8000


@dataclass(frozen=True)
class MemberAbroad(Member):
    """In a server whose own language is Russian."""

    def _interaction(self, kind, data):
        return super()._interaction(kind, data) | {"guild_locale": "ru"}


def said(language, text, **values):
    with speaking(language):
        return _(text, **values)


def languages_of(shown, text, **values):
    """The languages in which `shown` holds this sentence."""
    return [language for language in languages() if said(language, text, **values) in shown]


async def language_of_private_replies(member):
    reply = await member.slash("games")
    assert reply.ephemeral
    return languages_of(reply.text, "You have no live games. Start one with `/start`.")


async def test_each_message_finds_its_language_and_the_commands_are_described_in_all(discord, bot):
    """Several behaviours share one start of the process."""
    await private_replies_follow_the_player(discord)
    await shared_boards_follow_the_server_and_notices_their_reader(discord)
    for command in discord.commands.values():
        descriptions_are_translated_and_names_are_not(command)
        assert longest_size(command) <= LONGEST_COMMAND


async def private_replies_follow_the_player(discord):
    for locale, language in (LANGUAGE_OF_LOCALE | {"en-GB": ENGLISH, "th": ENGLISH, "xx-YY": ENGLISH}).items():
        assert await language_of_private_replies(MemberAbroad(discord, locale=locale)) == [language], locale
    member = MemberAbroad(discord, locale="ja")
    for chosen, language in (*zip(languages(), languages(), strict=True), ("auto", "ja")):
        await member.slash("settings", language=chosen)
        assert await language_of_private_replies(member) == [language]


async def shared_boards_follow_the_server_and_notices_their_reader(discord):
    ann = MemberAbroad(discord, "Ann", locale="ja", admin=True)
    bob = MemberAbroad(discord, "Bob", locale="pt-BR")
    board = (await ann.slash("duel", opponent=bob)).original
    assert languages_of(visible_text(board), "The challenger can withdraw with Decline.") == ["ru"]
    await ann.slash("admin setup", language="de")
    await bob.press(board, said("ru", "Accept"))
    assert languages_of(visible_text(board), "{player}: placing ships", player="Bob") == ["de"]

    await ann.press((await ann.slash("exit")).original, said("ja", "Yes, resign"))
    left = "{player}, {rival} left your Battleship duel before firing. It has no result."

    def notices():
        heard = "\n".join(map(visible_text, discord.heard_by(bob.id)))
        return languages_of(heard, left, player=f"<@{bob.id}>", rival="Ann")

    await until(notices)
    assert notices() == ["pt_BR"]


def descriptions_are_translated_and_names_are_not(part):
    translated = part["description_localizations"]
    for locale, language in LANGUAGE_OF_LOCALE.items():
        assert translated[locale] == catalogue(language).pgettext(CONTEXT, part["description"]) != part["description"]
    assert part["name"].isascii() is True
    assert (part.get("name_localizations") or {}) == {}
    assert not any(choice.get("name_localizations") for choice in part.get("choices", ()))
    for option in part.get("options", ()):
        descriptions_are_translated_and_names_are_not(option)


def longest_size(part):
    """As Discord counts: every name, description and value, each in its longest translation."""
    descriptions = [part.get("description", ""), *(part.get("description_localizations") or {}).values()]
    own = len(part["name"]) + max(map(len, descriptions)) + len(str(part.get("value", "")))
    return own + sum(map(longest_size, [*part.get("options", ()), *part.get("choices", ())]))


@pytest.mark.installed
async def test_the_terminal_finds_its_catalogue_wherever_it_is_installed(battleship):
    code, output = await battleship("play", typed="A1\nexit\n", LC_ALL="", LC_MESSAGES="", LANG="de_DE.UTF-8")
    assert code == 0
    assert languages_of(output, "Exiting game – thank you for playing") == ["de"]
