"""Slash commands and the buttons that belong to them. Each calls the service and returns a screen."""

from bot.chat import notices
from bot.chat.commands import (
    account,
    achievements,
    admin,
    coach,
    daily,
    duel,
    games,
    help,
    insights,
    keypad,
    place,
    play,
    puzzles,
    standings,
    tournaments,
    web,
)

FEATURES = [
    play.FEATURE,
    keypad.FEATURE,
    place.FEATURE,
    games.FEATURE,
    duel.FEATURE,
    notices.FEATURE,
    daily.FEATURE,
    coach.FEATURE,
    puzzles.FEATURE,
    insights.FEATURE,
    achievements.FEATURE,
    web.FEATURE,
    standings.FEATURE,
    tournaments.FEATURE,
    admin.FEATURE,
    account.FEATURE,
    help.FEATURE,
]
