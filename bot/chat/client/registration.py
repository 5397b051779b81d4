"""Registers the slash commands, but only when they differ from what Discord holds."""

import json
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.service.jobs.installation import Installation

Json = dict[str, Any]

# For what the bot posts unasked: notices, recaps, and a tournament's threads and bracket. Playing needs none.
OPTIONAL_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    read_message_history=True,
)
_GUILD_INSTALL, _USER_INSTALL = 0, 1
_OTHER_PRIVATE_CHANNELS = 2  # A context that only a user install reaches.
_ENTRY_POINT = 4  # The type of the command that Discord makes when Activities are switched on.
_COMMANDS_ROUTE = "/applications/{application_id}/commands"


def allows_user_install(application: discord.AppInfo) -> bool:
    return application.user_integration_config is not None or application.guild_integration_config is None


def allows_guild_install(application: discord.AppInfo) -> bool:
    return application.guild_integration_config is not None or application.user_integration_config is None


def invite_links(application: discord.AppInfo) -> list[str]:
    links = []
    if allows_guild_install(application):
        link = discord.utils.oauth_url(application.id, permissions=OPTIONAL_PERMISSIONS)
        links.append(f"Add the bot to a server: {link}")
    if allows_user_install(application):
        link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        links.append(f"{'Or' if links else 'Add the bot'} to your own account: {link}&integration_type=1")
    return links


async def wanted_commands(tree: app_commands.CommandTree[Any]) -> list[Json]:
    """As Discord is sent them: translated, and claiming only the kinds of installation that are switched on."""
    if translator := tree.translator:
        commands = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    else:
        commands = [command.to_dict(tree) for command in tree.get_commands()]
    if (application := tree.client.application) is None:
        return commands
    installs = {_GUILD_INSTALL: allows_guild_install(application), _USER_INSTALL: allows_user_install(application)}
    for command in commands:
        command["integration_types"] = [kind for kind in command["integration_types"] or installs if installs[kind]]
        if command["contexts"] and not installs[_USER_INSTALL]:
            command["contexts"] = [place for place in command["contexts"] if place != _OTHER_PRIVATE_CHANNELS]
    return [command for command in commands if command["integration_types"]]


async def is_registered(tree: app_commands.CommandTree[Any], installation: Installation) -> bool:
    fingerprint = _fingerprint(await wanted_commands(tree), await _held_commands(tree.client))
    return await installation.registered_commands() == fingerprint


async def register(tree: app_commands.CommandTree[Any], installation: Installation) -> bool:
    """True if anything had to be sent."""
    client, wanted = tree.client, await wanted_commands(tree)
    async with installation.registering_commands():
        held = await _held_commands(client)
        if await installation.registered_commands() == _fingerprint(wanted, held):
            return False
        # Discord refuses an overwrite that omits the entry point, and `tree.sync` omits it.
        entry_points = [command for command in held if command.get("type") == _ENTRY_POINT]
        route = Route("PUT", _COMMANDS_ROUTE, application_id=client.application_id)
        held = await client.http.request(route, json=wanted + entry_points)
        await installation.note_registered_commands(_fingerprint(wanted, held))
        return True


async def _held_commands(client: discord.Client) -> list[Json]:
    """With their translations, so that the entry point can be sent back whole."""
    route = Route("GET", _COMMANDS_ROUTE, application_id=client.application_id)
    held: list[Json] = await client.http.request(route, params={"with_localizations": "true"})
    return held


def _fingerprint(wanted: list[Json], held: list[Json]) -> str:
    """Covers what we want and what Discord made of it, so a change on either side shows."""
    theirs = sorted(
        (command["id"], command["name"], command["description"], [each["name"] for each in command.get("options", [])])
        for command in held
        if command.get("type") != _ENTRY_POINT
    )
    return sha256(json.dumps([wanted, theirs], sort_keys=True).encode()).hexdigest()
