"""The same game in a terminal: coloured and compact on a screen, plain when piped."""

from bot.service.actor import LOCAL_PLAYER
from bot.terminal.display import GRID_COLOURS, NEWS_COLOURS
from bot.terminal.language import in_players_language
from bot.terminal.session import Terminal

__all__ = ["GRID_COLOURS", "LOCAL_PLAYER", "NEWS_COLOURS", "Terminal", "in_players_language"]
