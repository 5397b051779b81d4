"""Asks Discord what the bot may do in a channel. The bot keeps no copy of any server."""

from typing import NamedTuple

import discord

from bot.chat.core.context import Interaction


class Rights(NamedTuple):
    channel_id: int
    permissions: discord.Permissions | None  # None if the channel is gone.
    can_ping_role: bool | None = True  # None if the role is gone.


async def find_rights(interaction: Interaction, channel_id: int | None, role_id: int | None) -> Rights | None:
    """In that channel, or else in the one where the command was used. None if Discord does not say."""
    here, client = interaction.channel_id or 0, interaction.client
    if channel_id in (None, here) and role_id is None:
        return Rights(here, interaction.app_permissions)
    try:
        guild = await client.fetch_guild(interaction.guild_id or 0, with_counts=False)
        permissions: discord.Permissions | None = interaction.app_permissions
        if channel_id and channel_id != here:
            permissions = await _permissions_in(guild, channel_id, client.user.id if client.user else 0)
    except discord.HTTPException:
        return None
    if role_id is None:
        return Rights(channel_id or here, permissions)
    role = guild.get_role(role_id)
    can_ping_role = None if role is None else role.mentionable or interaction.app_permissions.mention_everyone
    return Rights(channel_id or here, permissions, can_ping_role)


async def _permissions_in(guild: discord.Guild, channel_id: int, bot_id: int) -> discord.Permissions | None:
    try:
        channel = await guild.fetch_channel(channel_id)
    except discord.Forbidden:
        return discord.Permissions.none()
    except discord.NotFound:
        return None
    return channel.permissions_for(await guild.fetch_member(bot_id))
