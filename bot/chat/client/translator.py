"""Commands' descriptions in each of Discord's locales. Names stay English, so that every example works everywhere."""

from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n.languages import ENGLISH, catalogue, closest_language

CONTEXT = "command description"
_DESCRIPTIONS = (Location.command_description, Location.group_description, Location.parameter_description)


class DescriptionTranslator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if context.location not in _DESCRIPTIONS or (language := closest_language(locale.value)) == ENGLISH:
            return None
        return catalogue(language).pgettext(CONTEXT, string.message)


def descriptions(commands: Iterable[app_commands.Command[Any, ..., None] | app_commands.Group]) -> Iterator[str]:
    for command in commands:
        yield command.description
        if isinstance(command, app_commands.Group):
            yield from descriptions(command.commands)
        else:
            yield from (parameter.description for parameter in command.parameters)
