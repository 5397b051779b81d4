"""Registers the slash commands, but only when they differ from what Discord holds."""

import json
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.service.installation import Installation

# Only for duel reminders and tidying old duel boards. Playing needs no permission.
OPTIONAL_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)


def allows_user_install(application: discord.AppInfo) -> bool:
    return application.user_integration_config is not None or application.guild_integration_config is None


def invite_links(application: discord.AppInfo) -> list[str]:
    links = [f"Add the bot to a server: {discord.utils.oauth_url(application.id, permissions=OPTIONAL_PERMISSIONS)}"]
    if allows_user_install(application):
        link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        links.append(f"Or to your own account: {link}&integration_type=1")
    return links


async def is_registered(tree: app_commands.CommandTree[Any], installation: Installation) -> bool:
    return await installation.registered_commands() == _fingerprint(tree, await tree.fetch_commands())


async def register(tree: app_commands.CommandTree[Any], installation: Installation) -> bool:
    """True if anything had to be sent."""
    async with installation.registering_commands():
        if await is_registered(tree, installation):
            return False
        await installation.note_registered_commands(_fingerprint(tree, await tree.sync()))
        return True


def _fingerprint(tree: app_commands.CommandTree[Any], held: list[app_commands.AppCommand]) -> str:
    """Covers what we want and what Discord made of it, so a change on either side shows."""
    wanted = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = sorted((c.id, c.name, c.description, [option.name for option in c.options]) for c in held)
    return sha256(json.dumps([wanted, theirs], sort_keys=True).encode()).hexdigest()
