"""The Discord client: routes commands and button presses to their handlers."""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.chat.admission import Admission
from bot.chat.call import Call, Interaction, Press, ServingClient, respond
from bot.chat.commands import FEATURES
from bot.chat.duel_boards import DuelBoards
from bot.chat.easel import Easel
from bot.chat.registration import allows_user_install, register
from bot.chat.screen import Screen
from bot.game.errors import Refusal
from bot.service.service import Service

log = logging.getLogger(__name__)


class BattleshipClient(ServingClient):
    def __init__(self, service: Service, shard_count: int | None = None, shard_ids: Sequence[int] = ()) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": list(shard_ids) or None}
        super().__init__(
            intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none(), max_messages=None, **shards
        )
        self.service, self.admission = service, Admission()
        self.duel_boards = DuelBoards(self, service.duels)
        self.easel, self.observers = Easel(), []
        self.tree = app_commands.CommandTree(
            self, allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
        )
        self.tree.error(self._on_command_error)
        self._presses: dict[str, Press] = {}
        for feature in FEATURES:
            self._presses |= feature.buttons
            for command in feature.commands:
                self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self.fit_commands_to_application()
        if await register(self.tree, self.service.installation):
            log.info("Registered %d commands", len(self.tree.get_commands()))

    def fit_commands_to_application(self) -> None:
        """A command may only offer the kinds of installation that the application has switched on."""
        user = self.application is None or allows_user_install(self.application)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        action, *arguments = data["custom_id"].split(":")
        if press := self._presses.get(action):
            await respond(interaction, action, lambda call: press(call, *arguments, *data.get("values", ())))
        else:
            await _fail(interaction, Refusal("I do not know that button. `/board` shows your game."))

    async def _on_command_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only what goes wrong before a handler runs, since `respond` deals with the rest."""
        if interaction.type is discord.InteractionType.autocomplete:
            log.warning("Autocomplete failed: %s", error)
        elif isinstance(error, app_commands.CommandInvokeError):
            log.error("A command failed outside its handler", exc_info=error)
        else:
            log.warning("A command could not be read: %s", error)
            await _fail(interaction, Refusal("I could not read that command. Reload Discord, then try again."))


async def _fail(interaction: Interaction, refusal: Refusal) -> None:
    async def refuse(_: Call) -> Screen:
        raise refusal

    await respond(interaction, "unknown", refuse)
