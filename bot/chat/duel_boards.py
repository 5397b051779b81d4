"""Keeps a duel's public message current from outside an interaction, as far as Discord allows.

All of this is a courtesy. When it fails, the next command or press shows the right board.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.delivery import UNDELIVERED, describe_failure
from bot.chat.screen import Screen
from bot.chat.screens.duel import duel_screen
from bot.game.view import MatchView
from bot.service.duels import Duels

TOKEN_LIFE_S = 14 * 60
TOKENS_KEPT = 500

log = logging.getLogger(__name__)


class DuelBoards:
    def __init__(self, client: discord.Client, duels: Duels) -> None:
        self._client, self._duels = client, duels
        # By message. While its token lives, an interaction can do what the bot may have no permission for.
        self._interactions: TTLCache[int, discord.Interaction] = TTLCache(TOKENS_KEPT, TOKEN_LIFE_S)

    async def shown(self, interaction: discord.Interaction, view: MatchView, message_id: int) -> None:
        """Makes a newly posted message the duel's board, and removes the one before it."""
        self._interactions[message_id] = interaction
        if view.message and _was_pressed(interaction, message_id):
            return
        if previous := await self._duels.note_board(view.id, interaction.channel_id or 0, message_id):
            await self._remove(*previous)

    async def refresh_games(self, game_ids: Iterable[int]) -> None:
        """Those that are not duels are passed over."""
        for game_id in game_ids:
            if view := await self._duels.public_view(game_id):
                await self.refresh(view)

    async def refresh(self, view: MatchView) -> None:
        if view.message is None:
            return
        (channel_id, message_id), change = view.message, duel_screen(view).to_edit()

        async def by_token(interaction: discord.Interaction) -> object:
            if _was_pressed(interaction, message_id):
                return await interaction.edit_original_response(**change)
            return await interaction.followup.edit_message(message_id, **change)

        await self._try(message_id, by_token, lambda: self._message(channel_id, message_id).edit(**change))

    async def announce(self, view: MatchView, channel_id: int, screen: Screen) -> None:
        channel_of_board, message_id = view.message or (0, 0)
        await self._try(
            message_id if channel_of_board == channel_id else 0,
            lambda interaction: interaction.followup.send(**screen.to_send()),
            lambda: self._client.get_partial_messageable(channel_id).send(**screen.to_send()),
        )

    async def _remove(self, channel_id: int, message_id: int) -> None:
        async def by_token(interaction: discord.Interaction) -> None:
            if _was_pressed(interaction, message_id):
                return await interaction.delete_original_response()
            return await interaction.followup.delete_message(message_id)

        await self._try(message_id, by_token, self._message(channel_id, message_id).delete)
        self._interactions.pop(message_id, None)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _try(
        self,
        message_id: int,
        by_token: Callable[[discord.Interaction], Awaitable[object]],
        as_bot: Callable[[], Awaitable[object]],
    ) -> None:
        if interaction := self._interactions.get(message_id):
            with suppress(*UNDELIVERED):
                await by_token(interaction)
                return
        try:
            await as_bot()
        except UNDELIVERED as error:
            log.info("A duel's channel is out of reach, which does not stop the duel: %s", describe_failure(error))


def _was_pressed(interaction: discord.Interaction, message_id: int) -> bool:
    return interaction.message is not None and interaction.message.id == message_id
