"""Slash commands and the buttons that belong to them. Each calls the service and returns a screen."""

from bot.chat.commands import account, admin, coach, daily, duel, games, help, keypad, place, play, standings

FEATURES = [
    module.FEATURE for module in (play, keypad, place, games, duel, daily, coach, standings, admin, account, help)
]
