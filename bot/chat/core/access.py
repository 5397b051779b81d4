"""Where a command may be used, and by whom."""

from typing import TypeVar

from discord import app_commands

from bot.chat.core.context import Call
from bot.game.errors import Refusal
from bot.i18n.messages import Message

Command = TypeVar("Command")


def for_server_admins(command: Command) -> Command:
    """Offered in servers only, and there to those with Manage Server unless the server decides otherwise."""
    app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
    app_commands.allowed_installs(guilds=True, users=False)(command)
    return app_commands.default_permissions(manage_guild=True)(command)


def server_of(call: Call) -> int:
    if call.actor.guild_id is None:
        raise Refusal(Message("This only works in a server."))
    return call.actor.guild_id


def manages_server(call: Call) -> bool:
    permissions = call.interaction.permissions
    return permissions.manage_guild or permissions.administrator


def managed_server_of(call: Call) -> int:
    guild_id = server_of(call)
    if not manages_server(call):
        raise Refusal(Message("You need the Manage Server permission for this."))
    return guild_id
