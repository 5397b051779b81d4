"""The slash commands, reduced to what a player's habits and saved messages rely on."""

from discord import app_commands

from bot.chat.client.features import FEATURES


def present_commands():
    """For each command, its options in order."""
    registered = [command for feature in FEATURES for command in feature.commands]
    leaves = []
    for command in registered:
        leaves += command.walk_commands() if isinstance(command, app_commands.Group) else [command]
    return {
        leaf.qualified_name: {option.display_name: _shape(option) for option in leaf.parameters}
        for leaf in leaves
        if isinstance(leaf, app_commands.Command)
    }


def _shape(option):
    shape = {
        "type": option.type.name,
        "required": option.required,
        "default": None if option.required else option.default,
        "choices": [choice.value for choice in option.choices] or None,
        "min": option.min_value,
        "max": option.max_value,
        "autocomplete": option.autocomplete or None,
    }
    return {name: value for name, value in shape.items() if value is not None}
