"""How to call several people at once, each as their notice settings allow."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.service.core.actor import NoticeMode
from bot.service.core.preferences import language_of
from bot.service.core.store import Store


class Called(NamedTuple):
    by_mention: list[int]
    by_dm: dict[int, str]  # With the language of each.


async def how_to_call(store: Store, player_ids: Sequence[int]) -> Called:
    called = Called([], {})
    for player_id, profile in zip(player_ids, await asyncio.gather(*map(store.profile, player_ids)), strict=True):
        if profile.notices == NoticeMode.DM:
            called.by_dm[player_id] = language_of(profile)
        elif profile.notices != NoticeMode.OFF:
            called.by_mention.append(player_id)
    return called
