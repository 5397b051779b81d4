"""Suggestions while a command is being typed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord import app_commands

from bot.chat.core.context import Interaction, actor_of
from bot.game.errors import Refusal
from bot.i18n.languages import speaking
from bot.service.core.actor import Actor
from bot.service.service import Service
from db.core.errors import StorageError

AUTOCOMPLETE_TIMEOUT_S = 2
MAX_CHOICES, MAX_CHOICE_LENGTH = 25, 100

log = logging.getLogger(__name__)


def suggests(
    suggest: Callable[[Service, Actor, str], Awaitable[list[tuple[str, str]]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Turns a function that returns labels and values into an autocomplete callback, which cannot defer."""

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        service, actor = interaction.client.service, actor_of(interaction)
        try:
            with service.admission.admit(actor.id):
                async with asyncio.timeout(AUTOCOMPLETE_TIMEOUT_S):
                    with speaking(await service.account.language(actor)):
                        return as_choices(await suggest(service, actor, typed))
        except Refusal:
            return []
        except (StorageError, TimeoutError) as error:
            log.warning("Autocomplete had nothing to offer: %s", str(error) or "the database is slow")
            return []

    return callback


def as_choices(found: list[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=label[:MAX_CHOICE_LENGTH], value=value)
        for label, value in found[:MAX_CHOICES]
        if len(value) <= MAX_CHOICE_LENGTH
    ]
