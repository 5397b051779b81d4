"""The Discord client: routes commands and button presses to their handlers."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

import discord
import yarl
from discord import app_commands

from bot.chat.client.allowance import Allowance
from bot.chat.client.features import FEATURES
from bot.chat.client.registration import allows_user_install, register
from bot.chat.client.translator import DescriptionTranslator
from bot.chat.core.context import Call, Interaction, JobHandler, Press, ServingClient
from bot.chat.core.delivery import UNDELIVERED, describe_failure
from bot.chat.core.messenger import is_refusal
from bot.chat.core.picture_queue import PictureQueue
from bot.chat.core.responding import respond
from bot.chat.core.screen import Screen
from bot.chat.duels.public_boards import BoardKeeper
from bot.game.errors import NextStep, Refusal
from bot.i18n.messages import Message
from bot.service.core.log_errors import TryLater
from bot.service.jobs.scheduler import GiveUp
from bot.service.service import Service
from db.core.records import Job

log = logging.getLogger(__name__)


class BattleshipClient(ServingClient):
    def __init__(
        self, service: Service, shard_count: int | None = None, shard_ids: Sequence[int] = (), *, has_site: bool = True
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": list(shard_ids) or None}
        super().__init__(
            intents=discord.Intents.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0,  # Without that intent no guild ever arrives, so there is none to wait for.
            **shards,
        )
        self.service, self.admission = service, service.admission
        self.board_keeper = BoardKeeper(self)
        self._allowance = Allowance(self)
        self.picture_queue, self.observers = PictureQueue(service.computer.workers), []
        self.tree = app_commands.CommandTree(
            self, allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
        )
        self.tree.error(self._on_command_error)
        self._presses: dict[str, Press] = {}
        for feature in FEATURES:
            self._presses |= feature.buttons
            for command in feature.commands:
                self.tree.add_command(command)
            for kind, handler in feature.jobs.items():
                service.scheduler.handle(kind, partial(self._run_job, handler), needs_way_in=True, after_reply=True)

        if not has_site:  # It could only refuse.
            self.tree.remove_command("web")

    async def login(self, token: str) -> None:
        await self.tree.set_translator(DescriptionTranslator())
        await super().login(token)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        """Waits before the socket is opened. In the hook below, discord.py would take a long wait for a failure."""
        await self._allowance.wait_for_turn()
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Every new session passes here, also one that replaces a session which Discord has ended."""
        await self._allowance.wait_for_turn()
        await super().before_identify_hook(shard_id, initial=initial)
        self._allowance.take_turn()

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
            await _fail(interaction, Refusal(Message("I do not know that button."), NextStep.SHOW_BOARD))

    async def _run_job(self, handler: JobHandler, job: Job) -> int | None:
        try:
            return await handler(self, job)
        except UNDELIVERED as error:
            raise (GiveUp if is_refusal(error) else TryLater)(describe_failure(error)) from None

    async def _on_command_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only what goes wrong before a handler runs, since `respond` deals with the rest."""
        if interaction.type is discord.InteractionType.autocomplete:
            log.warning("Autocomplete failed: %s", error)
        elif isinstance(error, app_commands.CommandInvokeError):
            log.error("A command failed outside its handler", exc_info=error)
        else:
            log.warning("A command could not be read: %s", error)
            await _fail(interaction, Refusal(Message("I could not read that command. Reload Discord, then try again.")))


async def _fail(interaction: Interaction, refusal: Refusal) -> None:
    async def refuse(_: Call) -> Screen:
        raise refusal

    await respond(interaction, "unknown", refuse)
