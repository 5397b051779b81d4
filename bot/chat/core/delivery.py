"""Acknowledges an interaction in time, and gets a screen to the player at the right visibility."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot.chat.core.screen import Screen

DEFER_AFTER_S = 1.2
VISIBILITY_TIMEOUT_S = 0.3
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message if interaction.type is discord.InteractionType.component else None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_S, self._start_deferring)
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder_is_private: bool | None = None  # None while there is no placeholder to fill.
        self.will_be_public: bool | Callable[[], Awaitable[bool]] = False
        """A deferral fixes the reply's visibility, so a command says here what it expects."""
        self.was_forced_private = False

    async def show(self, screen: Screen) -> int | None:
        """Returns the id of the message that holds the screen."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        self.will_be_public = False  # It refers back to the request, which only the collector could then free.
        interaction, response = self._interaction, self._interaction.response
        if self._pressed and self._replaces(self._pressed, screen):
            if response.is_done():
                await interaction.edit_original_response(**screen.to_edit())
            else:
                await response.edit_message(**screen.to_edit())
            return self._pressed.id
        if not response.is_done():
            sent = await response.send_message(**screen.to_send(), ephemeral=screen.private)
            self.was_forced_private = sent.is_ephemeral() and not screen.private
            return sent.message_id
        placeholder_is_private, self._placeholder_is_private = self._placeholder_is_private, None
        if placeholder_is_private is None:
            return await self.follow_up(screen)
        if placeholder_is_private == screen.private and not screen.notifies:
            return self._noting_visibility(await interaction.edit_original_response(**screen.to_edit()), screen)
        # The first follow-up would fill the placeholder, which has a fixed visibility and notifies nobody.
        await interaction.edit_original_response(content="…")
        message_id = await self.follow_up(screen)
        with suppress(*UNDELIVERED):
            await interaction.delete_original_response()
        return message_id

    async def follow_up(self, screen: Screen) -> int:
        message: discord.WebhookMessage = await self._interaction.followup.send(
            **screen.to_send(), ephemeral=screen.private, wait=True
        )
        return self._noting_visibility(message, screen)

    def _noting_visibility(self, message: discord.Message, screen: Screen) -> int:
        self.was_forced_private |= message.flags.ephemeral and not screen.private
        return message.id

    def _replaces(self, pressed: discord.Message, screen: Screen) -> bool:
        if not pressed.flags.ephemeral:
            return screen.in_place and not screen.private  # Nothing private goes into a public message.
        # Where a public game can only be shown privately, it still keeps to one message.
        return screen.in_place or (screen.board_of is not None and _keeps_replies_private(self._interaction))

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            if self._pressed:
                await self._interaction.response.defer()
            else:
                private = not await self._expect_public()
                await self._interaction.response.defer(ephemeral=private)
                self._placeholder_is_private = private
        except UNDELIVERED as error:
            log.warning("Discord refused to wait for an answer: %s", describe_failure(error))

    async def _expect_public(self) -> bool:
        if isinstance(self.will_be_public, bool):
            return self.will_be_public
        try:
            return await asyncio.wait_for(self.will_be_public(), VISIBILITY_TIMEOUT_S)
        except Exception:  # The command meets the same trouble and reports it. Private is the safe guess.
            return False


def _keeps_replies_private(interaction: discord.Interaction) -> bool:
    permissions = interaction.permissions
    is_only_on_their_account = interaction.is_user_integration() and not interaction.is_guild_integration()
    is_guest = interaction.guild_id is not None and is_only_on_their_account
    return is_guest and not (permissions.use_external_apps and permissions.send_messages)


def describe_failure(error: Exception) -> str:
    """aiohttp's own messages can quote the URL, which holds the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
