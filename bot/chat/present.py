"""Chooses the screen for a game."""

from bot.chat.call import Call
from bot.chat.screen import Screen
from bot.chat.screens.board import board_screen
from bot.service.actor import Snapshot


async def present(call: Call, snapshot: Snapshot) -> Screen:
    screen = board_screen(snapshot.view)
    screen.in_place = screen.private
    return screen
