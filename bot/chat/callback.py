"""The first answer to an interaction.

discord.py's own methods would rebuild the whole message from Discord's echo, buttons and all, where two fields will do.
"""

from typing import Any, NamedTuple

import discord
from discord import InteractionResponseType
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.screen import Screen

_PRIVATE = discord.MessageFlags(ephemeral=True)


class Answered(NamedTuple):
    message_id: int | None
    private: bool  # A server can force this.


async def answer_with_message(interaction: discord.Interaction, screen: Screen) -> Answered:
    arguments = screen.to_send()
    if screen.private:
        arguments["flags"] = _PRIVATE
    return await _call_back(interaction, InteractionResponseType.channel_message, arguments)


async def answer_with_edit(interaction: discord.Interaction, screen: Screen) -> None:
    """Changes the message whose button was pressed."""
    await _call_back(interaction, InteractionResponseType.message_update, screen.to_edit())


async def _call_back(
    interaction: discord.Interaction, kind: InteractionResponseType, arguments: dict[str, Any]
) -> Answered:
    client = interaction.client
    body = interaction_message_response_params(
        type=kind.value, previous_allowed_mentions=client.allowed_mentions, **arguments
    )
    echo = await async_context.get().create_interaction_response(
        interaction.id,
        interaction.token,
        session=interaction._session,
        proxy=client.http.proxy,
        proxy_auth=client.http.proxy_auth,
        params=body,
    )
    response: Any = interaction.response
    response._response_type = kind  # So that `is_done()` is true.
    response._parent = None  # It is spent, and this reference back would leave both for the collector to free.
    result = echo["interaction"]
    message_id = result.get("response_message_id")
    return Answered(int(message_id) if message_id else None, result.get("response_message_ephemeral", False))
