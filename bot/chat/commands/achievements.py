"""The button under a player's record that lists every achievement."""

from bot.chat.call import Call, Feature
from bot.chat.screen import Screen
from bot.chat.screens.achievements import achievements_screen


async def press_achievements(call: Call, player_id: str) -> Screen:
    return achievements_screen(await call.service.achievements.of(int(player_id)))


FEATURE = Feature([], {"achievements": press_achievements})
