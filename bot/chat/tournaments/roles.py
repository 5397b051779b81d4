"""A champion's role: who may choose one, and passing it on."""

from contextlib import suppress

import discord

from bot.chat.core.access import server_of
from bot.chat.core.context import Call, ServingClient
from bot.game.errors import IncorrectInput, Refusal, known
from bot.i18n.messages import Message, _
from bot.service.core.log_errors import TryLater
from db.core.records import Job

UNKNOWN_MEMBER, UNKNOWN_ROLE = 10007, 10011


async def checked_role(call: Call, role: discord.Role | None) -> int | None:
    """Without these checks, an organiser could have the bot promote them."""
    if role is None:
        return None
    interaction, guild_id = call.interaction, server_of(call)
    if role.id == guild_id or role.managed:
        raise IncorrectInput(Message("that role cannot be given to anybody. Make one for champions."))
    try:
        guild = await interaction.client.fetch_guild(guild_id, with_counts=False)
        organiser = await guild.fetch_member(call.actor.id)
    except discord.HTTPException:
        raise Refusal(Message("Discord did not tell me this server's roles. Try again in a moment.")) from None
    # The interaction's own permissions include the channel's overwrites, where this bit means Manage Permissions.
    if not organiser.guild_permissions.manage_roles:
        raise Refusal(Message("You need the Manage Roles permission to choose a champion's role."))
    if (chosen := guild.get_role(role.id)) is None or (organiser.id != guild.owner_id and organiser.top_role <= chosen):
        raise Refusal(Message("You can only choose a role that is below your own highest."))
    return role.id


async def role_warnings(call: Call, role_id: int | None) -> list[str]:
    client = call.interaction.client
    if role_id is None or client.user is None:
        return []
    with suppress(discord.HTTPException):
        guild = await client.fetch_guild(server_of(call), with_counts=False)
        own, role = await guild.fetch_member(client.user.id), guild.get_role(role_id)
        if role and own.guild_permissions.manage_roles and own.top_role > role:
            return []
    warning = _(
        "To give {role}, I need Manage Roles, and my own role must be above it. `/admin setup` has a link.",
        role=f"<@&{role_id}>",
    )
    return [f"⚠️ {warning}"]


async def change_role(client: ServingClient, job: Job) -> None:
    """It keeps trying for a day, so that an admin can still grant the permission."""
    role_id, member_id = map(int, job.key.split(":"))
    change = client.http.add_role if job.payload["give"] else client.http.remove_role
    try:
        await change(known(job.guild_id), member_id, role_id, reason="Battleship champion")
    except discord.HTTPException as error:
        if error.code not in (UNKNOWN_MEMBER, UNKNOWN_ROLE):
            raise TryLater(f"a champion's role could not be changed: {error}") from None
