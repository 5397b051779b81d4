"""How to call several people at once, each as their notice settings allow."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.service.core.actor import NoticeMode
from bot.service.core.preferences import language_of
from bot.service.core.store import Store

READ_AT_ONCE = 50  # Every command reads its player's profile too, and must not queue behind a whole league.


class Recipients(NamedTuple):
    by_mention: list[int]
    by_dm: dict[int, str]  # With the language of each.


async def how_to_call(store: Store, player_ids: Sequence[int]) -> Recipients:
    recipients = Recipients([], {})
    for first in range(0, len(player_ids), READ_AT_ONCE):
        some = player_ids[first : first + READ_AT_ONCE]
        for player_id, profile in zip(some, await asyncio.gather(*map(store.profile, some)), strict=True):
            if profile.notices == NoticeMode.DM:
                recipients.by_dm[player_id] = language_of(profile)
            elif profile.notices != NoticeMode.OFF:
                recipients.by_mention.append(player_id)
    return recipients
