"""How to call several people at once, each as their notice settings allow."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.service.core.actor import NoticeMode
from bot.service.core.preferences import language_of
from bot.service.core.store import Store
from db.live.notice_settings import NoticeSettings, read_notice_settings


class Recipients(NamedTuple):
    by_mention: list[int]
    by_dm: dict[int, str]  # With the language of each.


async def how_to_call(store: Store, player_ids: Sequence[int]) -> Recipients:
    recipients, stored = Recipients([], {}), await read_notice_settings(store.database, player_ids)
    for player_id in player_ids:
        settings = stored.get(player_id, NoticeSettings())
        if settings.notices == NoticeMode.DM:
            recipients.by_dm[player_id] = language_of(settings)
        elif settings.notices != NoticeMode.OFF:
            recipients.by_mention.append(player_id)
    return recipients
